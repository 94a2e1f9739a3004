#include "ui/classes/class-editor.h"

#include "edit/classes/class-edits.h"
#include "project/change/definition-changes.h"
#include "ui/classes/class-form.h"
#include "ui/classes/name-list.h"
#include "ui/classes/value-list.h"
#include "ui/project/require.h"
#include "ui/shell/commands.h"
#include "ui/tables/lookup-dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define FOCUS_MARGIN 32 /* pixels */

#define PIENA_TYPE_CLASS_EDITOR (piena_class_editor_get_type ())
G_DECLARE_FINAL_TYPE (PienaClassEditor, piena_class_editor, PIENA, CLASS_EDITOR, GtkBox)

/* The list of the classes, of the enums or of the tables. */
typedef struct
{
  PienaClassEditor *editor;
  PienaDefinitionKind kind;
  PienaNameList *list;
} Section;

struct _PienaClassEditor
{
  GtkBox parent_instance;
  GtkWidget *sections_box, *intro, *message;
  PienaWindow *window;
  PienaClassEditing *editing;
  Section sections[PIENA_N_DEFINITION_KINDS];
  PienaClassForm *class;
  PienaValueList *values;
};

G_DEFINE_FINAL_TYPE (PienaClassEditor, piena_class_editor, GTK_TYPE_BOX)

static const struct
{
  const char *heading, *add, *rename, *move, *duplicate, *remove;
  gboolean (*rename_in) (PienaProjectChange *change, const char *name, const char *new_name, GError **error);
} kinds[] = {
  { N_ ("Classes"), N_ ("Add Class"), N_ ("Rename Class"), N_ ("Move Class"), N_ ("Duplicate Class"),
    N_ ("Remove Class"), piena_project_change_rename_class },
  { N_ ("Enums"), N_ ("Add Enum"), N_ ("Rename Enum"), N_ ("Move Enum"), N_ ("Duplicate Enum"),
    N_ ("Remove Enum"), piena_project_change_rename_enum },
  { N_ ("Lookup Tables"), NULL, N_ ("Rename Table"), N_ ("Move Table"), NULL, N_ ("Remove Table"),
    piena_project_change_rename_table },
};

static PienaDefinitions *
copy_definitions (const Section *section)
{
  return piena_definitions_copy (piena_class_editing_get_definitions (section->editor->editing));
}

static gboolean
add (gpointer data, const char *name)
{
  const Section *section = data;
  PienaClassEditor *self = section->editor;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (section);
  g_autoptr (GError) error = NULL;

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (piena_name_list_get_adder (section->list)));
  if (!piena_definitions_add (definitions, section->kind, name, &error))
    return piena_class_editing_refuse (self->editing, error);
  if (!piena_class_editing_commit (self->editing, _ (kinds[section->kind].add), definitions, NULL))
    return FALSE;
  piena_class_editing_refresh (self->editing);
  piena_name_list_open (section->list, name);
  if (section->kind == PIENA_DEFINITION_CLASS)
    piena_class_form_focus (self->class);
  else
    piena_value_list_focus (self->values);
  return TRUE;
}

static void
rename_item (gpointer data, const char *name, const char *new_name)
{
  const Section *section = data;
  g_autoptr (PienaProjectChange) change =
      piena_class_editing_begin (section->editor->editing, _ (kinds[section->kind].rename));
  g_autoptr (GError) error = NULL;

  if (change && kinds[section->kind].rename_in (change, name, new_name, &error))
    piena_class_editing_apply (section->editor->editing, g_steal_pointer (&change));
  else
    piena_class_editing_refuse (section->editor->editing, error);
}

static void
move (gpointer data, const char *name, int step)
{
  const Section *section = data;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (section);

  if (piena_definitions_move (definitions, section->kind, name, step))
    piena_class_editing_commit (section->editor->editing, _ (kinds[section->kind].move), definitions, NULL);
}

static void
duplicate (gpointer data, const char *name)
{
  const Section *section = data;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (section);
  const char *copy = piena_definitions_duplicate (definitions, section->kind, name);

  if (!copy
      || !piena_class_editing_commit (section->editor->editing, _ (kinds[section->kind].duplicate),
                                      definitions, NULL))
    return;
  piena_class_editing_refresh (section->editor->editing);
  piena_name_list_focus (section->list, copy);
}

static void
remove_item (gpointer data, const char *name)
{
  const Section *section = data;
  PienaClassEditing *editing = section->editor->editing;
  g_autoptr (PienaDefinitions) definitions = copy_definitions (section);
  g_autofree char *note = g_strdup_printf (
      _ ("Objects of the class “%s” keep their own values as custom properties, and lose its defaults."),
      name);
  g_autoptr (GError) error = NULL;

  if (!piena_definitions_remove (definitions, section->kind, name, &error))
    piena_class_editing_refuse (editing, error);
  else if (piena_class_editing_commit (editing, _ (kinds[section->kind].remove), definitions, NULL)
           && section->kind == PIENA_DEFINITION_CLASS)
    piena_class_editing_say (editing, note);
}

static void
show_open (gpointer data)
{
  const Section *section = data;
  PienaClassEditor *self = section->editor;
  const char *name = piena_name_list_get_open (section->list);

  if (section->kind == PIENA_DEFINITION_CLASS)
    piena_class_form_show (self->class, name);
  else if (section->kind == PIENA_DEFINITION_ENUM)
    piena_value_list_show (self->values, piena_definitions_find_enum (
                                             piena_class_editing_get_definitions (self->editing), name));
}

static void
edit_table (PienaClassEditor *self)
{
  piena_lookup_dialog_show (self->window, piena_window_get_content (self->window),
                            piena_name_list_get_open (self->sections[PIENA_DEFINITION_TABLE].list), NULL,
                            NULL);
}

static char *
dup_note (PienaDefinitionKind kind, gconstpointer item)
{
  const PienaLookupTable *table = item;
  guint count = kind == PIENA_DEFINITION_ENUM ? g_strv_length (((const PienaEnum *) item)->values)
                : kind == PIENA_DEFINITION_TABLE && table->rows ? table->rows->len
                                                                : 0;

  if (kind == PIENA_DEFINITION_CLASS)
    return g_strdup (((const PienaClass *) item)->extends);
  return g_strdup_printf (kind == PIENA_DEFINITION_ENUM ? ngettext ("%u value", "%u values", count)
                                                        : ngettext ("%u row", "%u rows", count),
                          count);
}

static void
show_section (Section *section, const PienaDefinitions *definitions)
{
  const GPtrArray *items = piena_definitions_get_items (definitions, section->kind);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (PienaNameRow));

  for (guint i = 0; i < items->len; i++)
    {
      PienaNameRow row = { .name = *(const char **) items->pdata[i],
                           .has_colour = section->kind == PIENA_DEFINITION_CLASS };

      g_ptr_array_add (notes, dup_note (section->kind, items->pdata[i]));
      row.note = notes->pdata[i];
      row.colour = row.has_colour ? piena_definitions_get_colour (definitions, row.name) : 0;
      g_array_append_val (rows, row);
    }
  piena_name_list_show (section->list, rows);
  show_open (section);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (section->list)),
                          items->len > 0 || kinds[section->kind].add);
}

static void
scroll_to_focus (PienaClassEditor *self, GdkFrameClock *clock)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));
  GtkScrollable *viewport = GTK_SCROLLABLE (gtk_widget_get_parent (self->sections_box));
  graphene_rect_t box;

  g_signal_handlers_disconnect_by_func (clock, scroll_to_focus, self);
  if (focus && gtk_widget_is_ancestor (focus, self->sections_box)
      && gtk_widget_get_native (focus) == GTK_NATIVE (self->window)
      && gtk_widget_compute_bounds (focus, self->sections_box, &box))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (viewport), box.origin.y - FOCUS_MARGIN,
                               box.origin.y + box.size.height + FOCUS_MARGIN);
}

/* GTK would scroll to the focus as it moves, before the rows that open or are added have their places. */
static void
keep_focus_in_view (PienaClassEditor *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));

  if (!clock || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  g_signal_handlers_disconnect_by_func (clock, scroll_to_focus, self);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (scroll_to_focus), self, G_CONNECT_SWAPPED);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

static void
refresh (PienaClassEditor *self)
{
  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  if (!piena_window_get_project (self->window))
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  const PienaDefinitions *definitions = piena_class_editing_get_definitions (self->editing);
  gtk_widget_set_visible (self->intro, definitions->classes->len == 0);
  for (guint i = 0; i < PIENA_N_DEFINITION_KINDS; i++)
    show_section (&self->sections[i], definitions);
  keep_focus_in_view (self);
}

static void
close_editor (PienaClassEditor *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-map", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
piena_class_editor_finalize (GObject *object)
{
  g_object_unref (PIENA_CLASS_EDITOR (object)->editing);
  G_OBJECT_CLASS (piena_class_editor_parent_class)->finalize (object);
}

static void
piena_class_editor_class_init (PienaClassEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_class_editor_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/classes/class-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaClassEditor, sections_box);
  gtk_widget_class_bind_template_child (widget_class, PienaClassEditor, intro);
  gtk_widget_class_bind_template_child (widget_class, PienaClassEditor, message);
  gtk_widget_class_bind_template_callback (widget_class, close_editor);
}

static void
piena_class_editor_init (PienaClassEditor *self)
{
  /* Text fields take these keys even when their own undo is off. */
  GtkShortcutController *keys = piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_CAPTURE);

  gtk_widget_init_template (GTK_WIDGET (self));
  piena_shortcuts_add (keys, "<Control>z", gtk_named_action_new ("win.undo"), NULL);
  piena_shortcuts_add (keys, "<Control><Shift>z <Control>y", gtk_named_action_new ("win.redo"), NULL);
  piena_shortcuts_add (piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_BUBBLE), "Escape",
                       gtk_named_action_new ("win.focus-map"), NULL);
}

static void
add_section (PienaClassEditor *self, PienaDefinitionKind kind, GtkWidget *details)
{
  static const PienaNameListFuncs funcs[] = {
    { N_ ("New class"), add, rename_item, move, duplicate, remove_item, show_open },
    { N_ ("New enum"), add, rename_item, move, duplicate, remove_item, show_open },
    { NULL, NULL, rename_item, move, NULL, remove_item, NULL },
  };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", _ (kinds[kind].heading), "xalign", 0.0, NULL);

  self->sections[kind] =
      (Section){ self, kind, piena_name_list_new (&funcs[kind], &self->sections[kind], details) };
  g_object_set (piena_name_list_get_adder (self->sections[kind].list), "truncate-multiline", TRUE, NULL);
  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (GTK_BOX (box), heading);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->sections[kind].list));
  gtk_box_append (GTK_BOX (self->sections_box), box);
}

/* It is made when it is first wanted. */
static PienaClassEditor *
make_editor (PienaWindow *window)
{
  PienaClassEditor *self = g_object_new (PIENA_TYPE_CLASS_EDITOR, NULL);
  GtkWidget *table = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
            *edit = gtk_button_new_with_label (_ ("File and Columns…"));

  self->window = window;
  self->editing = piena_class_editing_new (window, GTK_LABEL (self->message));
  self->class = piena_class_form_new (self->editing);
  self->values = piena_value_list_new (self->editing);
  gtk_box_append (GTK_BOX (table), edit);
  add_section (self, PIENA_DEFINITION_CLASS, GTK_WIDGET (self->class));
  add_section (self, PIENA_DEFINITION_ENUM, GTK_WIDGET (self->values));
  add_section (self, PIENA_DEFINITION_TABLE, table);
  g_signal_connect_swapped (edit, "clicked", G_CALLBACK (edit_table), self);
  g_signal_connect_object (self->editing, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "notify::focus-widget", G_CALLBACK (keep_focus_in_view), self);
  piena_window_add_feature (window, self);
  piena_window_set_side_panel (window, GTK_WIDGET (self));
  return self;
}

void
piena_class_editor_present (PienaWindow *window, const char *name)
{
  PienaClassEditor *self = piena_window_get_feature (window, PIENA_TYPE_CLASS_EDITOR) ?: make_editor (window);
  PienaNameList *list = self->sections[PIENA_DEFINITION_CLASS].list;
  const PienaClass *class =
      piena_definitions_find_class (piena_class_editing_get_definitions (self->editing), name);

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  refresh (self);
  if (class && !class->role)
    {
      piena_name_list_open (list, class->name);
      piena_class_form_focus (self->class);
      return;
    }
  gtk_editable_set_text (GTK_EDITABLE (piena_name_list_get_adder (list)), name && !class ? name : "");
  gtk_widget_grab_focus (piena_name_list_get_adder (list));
}

/* That of the selected object, or else the one that is being placed. */
static const char *
find_current_class (PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  const PienaObject *object = ids->len ? piena_map_get_object (map, g_array_index (ids, guint, 0)) : NULL;
  PienaToolbox *toolbox = piena_page_get_toolbox (page);

  if (object)
    return piena_object_get_class (object, piena_map_get_element (map, object->tile));
  return g_str_equal (piena_toolbox_get_tool_id (toolbox), "class")
             ? piena_toolbox_get_options (toolbox)->class_name
             : NULL;
}

static void
project_found (PienaWindow *window, PienaProject *project, gpointer data)
{
  PienaPage *page = project ? piena_window_get_page (window) : NULL;

  if (project)
    piena_class_editor_present (window, page ? find_current_class (page) : NULL);
}

static void
edit_classes (PienaWindow *window, PienaPage *page)
{
  piena_project_require (window, project_found, NULL);
}

void
piena_class_editor_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "edit-classes", N_ ("_Classes and Enums…"), "project.classes", "<Control><Shift>c", edit_classes,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
