#include "ui/export/export-dialog.h"

#include "export/output/folder.h"
#include "export/targets.h"
#include "ui/export/export-paths.h"
#include "ui/export/exporter.h"
#include "ui/export/options-form.h"
#include "ui/export/project-exporter.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef enum
{
  FOR_BOTH_FORMS,
  FOR_BAKED,
  FOR_JPEG,
} Relevance;

/* A number or a choice among the settings. */
typedef struct
{
  const char *name;
  glong offset;
  const char *label, *tooltip;
  const char *choices[4];
  int min, max;
  Relevance relevance;
} Field;

#define AT(member) #member, G_STRUCT_OFFSET(PienaExportSettings, member)
#define SLICE_SIZE .min = PIENA_MIN_SLICE_SIZE, .max = PIENA_MAX_TEXTURE_SIZE
#define ANY_NUMBER .min = -PIENA_MAX_EXPORT_NUMBER, .max = PIENA_MAX_EXPORT_NUMBER
#define N_PICTURE_FIELDS 7

static const Field fields[] = {
  { AT (form), N_ ("Ground"), N_ ("Tiles are small and keep animations; slices are simple to draw"),
    .choices = { N_ ("Tiles from an atlas"), N_ ("Baked into slices") } },
  { AT (atlas_size), N_ ("Atlas size"), N_ ("The longest side of an atlas picture, in pixels"),
    .min = PIENA_MIN_ATLAS_SIZE, .max = PIENA_MAX_TEXTURE_SIZE },
  { AT (atlas_padding), N_ ("Atlas padding"), N_ ("Pixels around each sprite that repeat its edge"),
    .max = PIENA_MAX_ATLAS_PADDING },
  { AT (slice_format), N_ ("Slice format"), N_ ("JPEG is smaller, but has no transparency"),
    .choices = { N_ ("PNG"), N_ ("JPEG") }, .relevance = FOR_BAKED },
  { AT (jpeg_quality), N_ ("JPEG quality"), N_ ("From 1, the smallest files, to 100, the best picture"),
    .min = 1, .max = 100, .relevance = FOR_JPEG },
  { AT (slice_width), N_ ("Slice width"), N_ ("Of baked ground and of image layers, in pixels"), SLICE_SIZE },
  { AT (slice_height), N_ ("Slice height"), N_ ("Of baked ground and of image layers, in pixels"),
    SLICE_SIZE },

  { AT (first_index), N_ ("First index"), N_ ("The number of the first row and column of slices"),
    ANY_NUMBER },
  { AT (vertical), N_ ("Count from"), N_ ("Where pixel positions, slices and staggered rows begin"),
    .choices = { N_ ("The top"), N_ ("The bottom") } },
  { AT (grid_rows), N_ ("Rows"), N_ ("Diamond rows run along Pie; staggered rows run across the screen"),
    .choices = { N_ ("As in the map"), N_ ("Diamond"), N_ ("Staggered") } },
  { AT (grid_format), N_ ("Written"), N_ ("Where the walk, kind, elevation and tile grids go"),
    .choices = { N_ ("In the JSON file"), N_ ("As CSV files") } },
  { AT (walk_open), N_ ("Open cell"), N_ ("The number for a cell that can be walked"), ANY_NUMBER },
  { AT (walk_blocked), N_ ("Blocked cell"), N_ ("The number for a cell that cannot be walked"), ANY_NUMBER },
  { AT (walk_see_through), N_ ("See-through cell"),
    N_ ("The number for a cell on which a character is see-through"), ANY_NUMBER },
  { AT (walk_hidden), N_ ("Hidden cell"), N_ ("The number for a cell on which a character is hidden"),
    ANY_NUMBER },
};

G_DECLARE_FINAL_TYPE (PienaExportDialog, piena_export_dialog, PIENA, EXPORT_DIALOG, PienaDialog)

struct _PienaExportDialog
{
  PienaDialog parent_instance;
  PienaForm *destination, *usual, *advanced, *pictures, *grids;
  GtkNotebook *tabs;
  GtkLabel *summary;
  PienaOptionsForm *options;
  GtkWidget *layers_tab;
  GtkBox *layers;
  GtkCheckButton *player;
  GtkLabel *fault;
  PienaMixedField *engine, *folder, *preset, *slice_name, *player_field, *values[G_N_ELEMENTS (fields)];
  GPtrArray *layer_names; /* of the check boxes in `layers` */

  PienaWindow *window;
  PienaPage *page; /* one of these two is exported, and the other is NULL */
  PienaProject *project;
  GFile *base;        /* from which a relative folder counts */
  GPtrArray *presets; /* the PienaExportSettings of those in the list */
};

G_DEFINE_FINAL_TYPE (PienaExportDialog, piena_export_dialog, PIENA_TYPE_DIALOG)

static const PienaExportTarget *
get_target (PienaExportDialog *self)
{
  return piena_export_targets ()[(guint) piena_mixed_field_get_number (self->engine)];
}

static PienaExportSettings *
read_controls (PienaExportDialog *self, gboolean with_layers)
{
  PienaExportSettings *settings = piena_export_settings_new ();
  g_autoptr (GStrvBuilder) omitted = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    G_STRUCT_MEMBER (int, settings, fields[i].offset) = (int) piena_mixed_field_get_number (self->values[i]);
  settings->target =
      get_target (self) == piena_export_targets ()[0] ? NULL : g_strdup (get_target (self)->id);
  piena_options_form_read (self->options, settings);
  settings->player = gtk_check_button_get_active (self->player);
  /* A faulty name that cannot be seen must not stand in the way. */
  if (piena_export_target_uses (get_target (self), "slice_name"))
    {
      g_free (settings->slice_name);
      settings->slice_name = g_strstrip (g_strdup (piena_mixed_field_get_text (self->slice_name)));
    }

  GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->layers));
  for (guint i = 0; check; i++, check = gtk_widget_get_next_sibling (check))
    if (with_layers && !gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_strv_builder_add (omitted, self->layer_names->pdata[i]);
  g_strfreev (settings->omit_layers);
  settings->omit_layers = g_strv_builder_end (omitted);
  return settings;
}

/* The position after the last preset stands for settings of the user's own. */
static guint
find_preset (PienaExportDialog *self, const PienaExportSettings *settings)
{
  g_autoptr (GVariant) wanted = piena_export_settings_to_variant (settings);

  for (guint i = 0; i < self->presets->len; i++)
    {
      g_autoptr (GVariant) preset = piena_export_settings_to_variant (self->presets->pdata[i]);

      if (g_variant_equal (wanted, preset))
        return i;
    }
  return self->presets->len;
}

/* NULL if none is typed. */
static GFile *
dup_folder (PienaExportDialog *self)
{
  g_autofree char *text = g_strstrip (g_strdup (piena_mixed_field_get_text (self->folder)));

  if (!*text)
    return NULL;
  return *text == '~' || strstr (text, "://") ? g_file_parse_name (text)
                                              : g_file_resolve_relative_path (self->base, text);
}

static gboolean
would_replace_another (PienaExportDialog *self, GFile *folder)
{
  if (self->page)
    return piena_export_would_replace_another (self->page, folder);

  g_autofree char *name =
      g_filename_display_basename (g_file_peek_path (piena_project_get_file (self->project)) ?: "");
  return piena_folder_holds_another (folder, name);
}

static void
update (PienaExportDialog *self)
{
  g_autoptr (PienaExportSettings) settings = read_controls (self, FALSE);
  g_autoptr (GFile) folder = dup_folder (self);
  g_autoptr (GError) fault = NULL;
  gboolean baked = settings->form == PIENA_FORM_BAKED;
  const gboolean relevant[] = { TRUE, baked, baked && settings->slice_format == PIENA_SLICES_JPEG };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    gtk_widget_set_sensitive (piena_mixed_field_get_control (self->values[i]), relevant[fields[i].relevance]);
  g_free (piena_slice_name (settings->slice_name, 0, 0, 0, &fault));

  gboolean is_taken = folder && would_replace_another (self, folder);
  gtk_label_set_text (self->fault,
                      fault ? fault->message
                            : _ ("This folder holds the export of another map, which would be replaced."));
  gtk_widget_set_visible (GTK_WIDGET (self->fault), fault || is_taken);
  g_object_set (self, "can-accept", folder && !fault, NULL);
  piena_mixed_field_show_number (self->preset, find_preset (self, settings), FALSE);
}

static void
field_edited (PienaMixedField *field, gpointer self)
{
  update (self);
}

static gboolean
shows_any_row (PienaForm *form)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (form));

  while (child && !gtk_widget_get_visible (child))
    child = gtk_widget_get_next_sibling (child);
  return child != NULL;
}

/* The presets that come with Piena are for the default target. */
static void
show_target (PienaExportDialog *self)
{
  const PienaExportTarget *target = get_target (self);
  PienaForm *const tabs[] = { self->usual, self->advanced, self->pictures, self->grids };
  int first = 0;

  gtk_label_set_text (self->summary, _ (target->summary));
  gtk_widget_set_visible (piena_mixed_field_get_control (self->preset), target == piena_export_targets ()[0]);
  gtk_widget_set_visible (GTK_WIDGET (self->player), piena_export_target_uses (target, "player"));
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    piena_form_set_row_visible (piena_mixed_field_get_control (self->values[i]),
                                piena_export_target_uses (target, fields[i].name));
  piena_form_set_row_visible (piena_mixed_field_get_control (self->slice_name),
                              piena_export_target_uses (target, "slice_name"));
  piena_options_form_set_target (self->options, target);
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++)
    gtk_widget_set_visible (gtk_notebook_get_nth_page (self->tabs, (int) i), shows_any_row (tabs[i]));
  while (first < (int) G_N_ELEMENTS (tabs) && !shows_any_row (tabs[first]))
    first++;
  gtk_notebook_set_current_page (self->tabs, first);
}

static void
engine_selected (PienaMixedField *field, gpointer self)
{
  show_target (self);
  update (self);
}

static void
show_settings (PienaExportDialog *self, const PienaExportSettings *settings, gboolean with_layers)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    piena_mixed_field_show_number (self->values[i], G_STRUCT_MEMBER (int, settings, fields[i].offset), FALSE);
  piena_mixed_field_show_number (self->player_field, settings->player, FALSE);
  piena_mixed_field_show_text (self->slice_name, settings->slice_name, FALSE);
  piena_options_form_show (self->options, settings);

  GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->layers));
  for (guint i = 0; check; i++, check = gtk_widget_get_next_sibling (check))
    if (with_layers)
      gtk_check_button_set_active (
          GTK_CHECK_BUTTON (check),
          !g_strv_contains ((const char *const *) settings->omit_layers, self->layer_names->pdata[i]));
  update (self);
}

static void
preset_selected (PienaMixedField *field, gpointer data)
{
  PienaExportDialog *self = data;
  guint position = (guint) piena_mixed_field_get_number (field);

  if (position < self->presets->len)
    show_settings (self, self->presets->pdata[position], FALSE);
}

static void
show_folder (PienaExportDialog *self, GFile *folder)
{
  g_autofree char *text = g_file_get_parse_name (folder);

  piena_mixed_field_show_text (self->folder, text, FALSE);
  gtk_editable_set_position (GTK_EDITABLE (piena_mixed_field_get_control (self->folder)), -1);
  update (self);
}

static void
folder_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaExportDialog) self = data;
  g_autoptr (GFile) folder = files ? g_list_model_get_item (files, 0) : NULL;

  if (folder)
    show_folder (self, folder);
}

static void
preset_to_load_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaExportDialog) self = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaExportSettings) settings =
      file ? piena_export_settings_load (&(PienaIo){ .file = file }, &error) : NULL;

  if (settings)
    show_settings (self, settings, TRUE);
  else if (error)
    piena_prompt_error (GTK_WIDGET (self), _ ("The preset could not be loaded"), error);
}

static void
preset_to_save_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaExportDialog) self = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;
  g_autoptr (PienaExportSettings) settings = file ? read_controls (self, TRUE) : NULL;
  g_autoptr (GError) error = NULL;

  if (file && !piena_export_settings_save (settings, file, &error))
    piena_prompt_error (GTK_WIDGET (self), _ ("The preset could not be saved"), error);
}

static void
choose (PienaExportDialog *self, PienaChoice choice, PienaChosenFunc func)
{
  choice.folder = self->base;
  if (choice.mode != PIENA_CHOOSE_FOLDER)
    choice.filters[0] = piena_filter_new (_ ("Export presets"), (const char *const[]){ ".json", NULL });
  piena_prompt_files (GTK_WIDGET (self), &choice, func, g_object_ref (self));
}

static void
choose_folder (PienaExportDialog *self)
{
  choose (self, (PienaChoice){ PIENA_CHOOSE_FOLDER, .title = _ ("Choose the Export Folder") }, folder_chosen);
}

static void
load_preset (PienaExportDialog *self)
{
  choose (self, (PienaChoice){ PIENA_CHOOSE_OPEN, .title = _ ("Load Preset") }, preset_to_load_chosen);
}

static void
save_preset (PienaExportDialog *self)
{
  choose (self,
          (PienaChoice){ PIENA_CHOOSE_SAVE, _ ("Save Preset"), .name = "preset.json", .extension = ".json" },
          preset_to_save_chosen);
}

/* Adds a row with @field, and returns the box for buttons beside it. */
static GtkBox *
add_row (PienaExportDialog *self, const char *label, const char *tooltip, PienaMixedField *field)
{
  GtkWidget *control = piena_mixed_field_get_control (field);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  g_object_set (control, "hexpand", TRUE, "tooltip-text", tooltip, NULL);
  piena_widget_set_name (control, label);
  gtk_box_append (box, control);
  piena_form_add (self->destination, label, tooltip, GTK_WIDGET (box));
  gtk_accessible_reset_property (GTK_ACCESSIBLE (box), GTK_ACCESSIBLE_PROPERTY_LABEL);
  return box;
}

static void
add_button (PienaExportDialog *self, GtkBox *box, const char *icon, const char *name,
            void (*func) (PienaExportDialog *))
{
  GtkWidget *button = piena_icon_button_new (icon, name);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (func), self);
  gtk_box_append (box, button);
}

static void
add_engines (PienaExportDialog *self)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const PienaExportTarget *const *target = piena_export_targets (); *target; target++)
    g_ptr_array_add (titles, (gpointer) (*target)->title);
  self->engine = piena_mixed_field_new (
      piena_form_add (self->destination, _ ("Engine"), _ ("What the game is made with"),
                      piena_choice_new ((const char *const *) titles->pdata, 0)),
      engine_selected, self);
  self->summary = GTK_LABEL (piena_form_add (self->destination, "", NULL, piena_note_new (NULL)));
}

static void
add_destination (PienaExportDialog *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const PienaPreset *preset = piena_presets (); preset->id; preset++)
    {
      g_autoptr (GFile) file = piena_preset_dup_file (preset->id);
      PienaExportSettings *settings = piena_export_settings_load (&(PienaIo){ .file = file }, NULL);

      if (!settings)
        continue;
      g_ptr_array_add (self->presets, settings);
      g_ptr_array_add (names, (gpointer) preset->name);
    }
  g_ptr_array_add (names, N_ ("Custom"));
  g_ptr_array_add (names, NULL);
  self->folder = piena_mixed_field_new (piena_entry_new (NULL), field_edited, self);
  self->preset =
      piena_mixed_field_new (piena_choice_new ((const char *const *) names->pdata, 0), preset_selected, self);

  GtkBox *box = add_row (self, _ ("Folder"), _ ("Only the files of an earlier export are replaced there"),
                         self->folder);
  add_button (self, box, "folder-symbolic", _ ("Choose Folder"), choose_folder);
  box = add_row (self, _ ("Preset"), _ ("Settings for a kind of game"), self->preset);
  add_button (self, box, "document-open-symbolic", _ ("Load Preset"), load_preset);
  add_button (self, box, "document-save-as-symbolic", _ ("Save Preset"), save_preset);
}

/* Settings name layers, so those with one name share a check box. */
static void
add_layers (PienaExportDialog *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_page_get_map (self->page));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = layers->len; i-- > 0;)
    {
      char *name = piena_layer_get_info (layers->pdata[i])->name;

      if (!g_hash_table_add (names, name))
        continue;

      GtkWidget *check = piena_check_new (TRUE);
      g_object_set (check, "child",
                    g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                    "tooltip-text", _ ("Include this layer"), NULL);
      piena_widget_set_name (check, name);
      g_ptr_array_add (self->layer_names, g_strdup (name));
      gtk_box_append (self->layers, check);
    }
}

static void
piena_export_dialog_accepted (PienaDialog *dialog)
{
  PienaExportDialog *self = PIENA_EXPORT_DIALOG (dialog);
  g_autoptr (PienaExportSettings) settings = read_controls (self, TRUE);
  g_autoptr (GFile) folder = dup_folder (self);

  if (self->page)
    piena_exporter_start (self->page, settings, folder);
  else
    piena_project_exporter_start (self->window, self->project, settings, folder);
}

static void
piena_export_dialog_finalize (GObject *object)
{
  PienaExportDialog *self = PIENA_EXPORT_DIALOG (object);

  piena_options_form_free (self->options);
  g_ptr_array_unref (self->presets);
  g_ptr_array_unref (self->layer_names);
  g_clear_object (&self->page);
  g_clear_object (&self->project);
  g_object_unref (self->base);
  G_OBJECT_CLASS (piena_export_dialog_parent_class)->finalize (object);
}

static void
piena_export_dialog_class_init (PienaExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_export_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = piena_export_dialog_accepted;
  g_type_ensure (PIENA_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/export/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, destination);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, tabs);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, usual);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, advanced);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, pictures);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, grids);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, layers_tab);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, layers);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, player);
  gtk_widget_class_bind_template_child (widget_class, PienaExportDialog, fault);
}

static void
piena_export_dialog_init (PienaExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->layer_names = g_ptr_array_new_with_free_func (g_free);
  self->presets = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_export_settings_free);
  add_engines (self);
  add_destination (self);
  self->options = piena_options_form_new (self->usual, self->advanced, field_edited, self);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const Field *field = &fields[i];

      GtkWidget *control = piena_form_add (i < N_PICTURE_FIELDS ? self->pictures : self->grids,
                                           _ (field->label), _ (field->tooltip),
                                           field->choices[0] ? piena_choice_new (field->choices, 0)
                                                             : piena_spin_new (0, field->min, field->max, 0));
      self->values[i] = piena_mixed_field_new (control, field_edited, self);
    }
  self->slice_name = piena_mixed_field_new (
      piena_form_add (self->pictures, _ ("Slice name"),
                      _ ("Use {row} and {column}, or {index}; {row:3} pads to three digits"),
                      piena_entry_new (NULL)),
      field_edited, self);
  self->player_field = piena_mixed_field_new (GTK_WIDGET (self->player), field_edited, self);
}

static void
present (PienaExportDialog *self, const PienaExportSettings *settings, const char *name, GtkWidget *parent)
{
  g_autoptr (GFile) folder = g_file_resolve_relative_path (self->base, settings->folder ?: name);

  for (guint i = 0; piena_export_targets ()[i]; i++)
    if (piena_export_targets ()[i] == piena_export_get_target (settings))
      piena_mixed_field_show_number (self->engine, i, FALSE);
  show_target (self);
  show_folder (self, folder);
  show_settings (self, settings, TRUE);
  piena_dialog_present (PIENA_DIALOG (self), parent);
  gtk_widget_grab_focus (piena_mixed_field_get_control (self->folder));
}

void
piena_export_dialog_present (PienaPage *page, const PienaExportSettings *settings)
{
  PienaExportDialog *self = g_object_new (piena_export_dialog_get_type (), NULL);
  g_autofree char *name = piena_export_dup_name (page, "-export");

  self->page = g_object_ref (page);
  self->base = piena_export_dup_base (page);
  add_layers (self);
  present (self, settings, name, GTK_WIDGET (page));
}

void
piena_export_dialog_present_for_project (PienaWindow *window, PienaProject *project,
                                         const PienaExportSettings *settings)
{
  PienaExportDialog *self =
      g_object_new (piena_export_dialog_get_type (), "title", _ ("Export Project"), NULL);
  g_autofree char *name = g_strconcat (piena_project_get_title (project), "-export", NULL);

  self->window = window;
  self->project = g_object_ref (project);
  self->base = g_object_ref (piena_project_get_folder (project));
  gtk_widget_set_visible (self->layers_tab, FALSE);
  present (self, settings, name, piena_window_get_content (window));
}
