#include "ui/project/place-form.h"

#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <string.h>

#define LONGEST_NAME                                                                                         \
  200 /* bytes; file systems take 255, with the extension and a temporary file's additions */

struct _PienaPlaceForm
{
  GtkBox parent_instance;
  PienaForm *form;
  GtkWidget *name, *folder, *note; /* `folder` may be NULL */
  GFile *base;                     /* of relative paths */
  gboolean is_relative;
};

G_DEFINE_FINAL_TYPE (PienaPlaceForm, piena_place_form, GTK_TYPE_BOX)

static void
piena_place_form_finalize (GObject *object)
{
  g_object_unref (PIENA_PLACE_FORM (object)->base);
  G_OBJECT_CLASS (piena_place_form_parent_class)->finalize (object);
}

static void
piena_place_form_class_init (PienaPlaceFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_place_form_finalize;
  g_signal_new ("changed", PIENA_TYPE_PLACE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_place_form_init (PienaPlaceForm *self)
{
  self->form = piena_form_new ();
  self->note = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, "width-chars", 52, "max-width-chars", 52, "lines", 3,
                             "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "height-request", 54, NULL);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->form));
  gtk_box_append (GTK_BOX (self), self->note);
}

static void
emit_changed (PienaPlaceForm *self)
{
  g_signal_emit_by_name (self, "changed");
}

static GtkWidget *
make_entry (PienaPlaceForm *self, const char *text)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", text, "hexpand", TRUE, "activates-default", TRUE, NULL);

  g_signal_connect_object (entry, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  return entry;
}

static char *
dup_path (PienaPlaceForm *self, GFile *folder)
{
  g_autofree char *relative = self->is_relative ? g_file_get_relative_path (self->base, folder) : NULL;

  if (self->is_relative && g_file_equal (folder, self->base))
    return g_strdup ("");
  return relative && g_utf8_validate (relative, -1, NULL) ? g_steal_pointer (&relative)
                                                          : g_file_get_parse_name (folder);
}

static void
folder_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaPlaceForm) self = data;
  g_autoptr (GFile) folder = files ? g_list_model_get_item (files, 0) : NULL;
  g_autofree char *path = folder ? dup_path (self, folder) : NULL;

  if (path)
    gtk_editable_set_text (GTK_EDITABLE (self->folder), path);
}

static void
choose_folder (PienaPlaceForm *self)
{
  g_autoptr (GFile) folder = piena_place_form_dup_folder (self);
  PienaChoice choice = { .mode = PIENA_CHOOSE_FOLDER,
                         .title = _ ("Choose a Folder"),
                         .folder = g_file_query_exists (folder, NULL) ? folder : self->base };

  piena_prompt_files (GTK_WIDGET (self), &choice, folder_chosen, g_object_ref (self));
}

static void
add_folder_row (PienaPlaceForm *self, GFile *folder)
{
  g_autofree char *path = dup_path (self, folder);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *button = piena_icon_button_new ("folder-symbolic", _ ("Choose a Folder"));

  self->folder = make_entry (self, path);
  if (self->is_relative)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->folder), _ ("The project’s own folder"));
  gtk_box_append (GTK_BOX (row), self->folder);
  gtk_box_append (GTK_BOX (row), button);
  piena_form_add (self->form, _ ("Folder"), _ ("It is made if it does not exist"), row);
  piena_widget_set_name (self->folder, _ ("Folder"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_folder), self);
}

PienaPlaceForm *
piena_place_form_new (const char *name, GFile *folder, GFile *base)
{
  PienaPlaceForm *self = g_object_new (PIENA_TYPE_PLACE_FORM, NULL);

  self->is_relative = base != NULL;
  self->base = base ? g_object_ref (base) : g_file_new_for_path (g_get_home_dir ());
  self->name = piena_form_add (self->form, _ ("Name"), NULL, make_entry (self, name));
  if (folder)
    add_folder_row (self, folder);
  return self;
}

void
piena_place_form_add (PienaPlaceForm *self, GtkWidget *control)
{
  piena_form_add (self->form, NULL, NULL, control);
}

void
piena_place_form_focus (PienaPlaceForm *self, gboolean folder)
{
  gtk_widget_grab_focus (folder ? self->folder : self->name);
}

char *
piena_place_form_dup_name (PienaPlaceForm *self, const char *extension)
{
  char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));

  if (g_str_has_suffix (name, extension))
    name[strlen (name) - strlen (extension)] = '\0';
  return name;
}

GFile *
piena_place_form_dup_folder (PienaPlaceForm *self)
{
  g_autofree char *path =
      g_strstrip (g_strdup (self->folder ? gtk_editable_get_text (GTK_EDITABLE (self->folder)) : ""));
  gboolean is_whole =
      *path == '/' || g_str_equal (path, "~") || g_str_has_prefix (path, "~/") || strstr (path, "://");

  return is_whole ? g_file_parse_name (path) : g_file_resolve_relative_path (self->base, path);
}

const char *
piena_place_form_check (PienaPlaceForm *self, const char *name)
{
  g_autoptr (GFile) folder = piena_place_form_dup_folder (self);
  GFileType type = g_file_is_native (folder) ? g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, NULL)
                                             : G_FILE_TYPE_UNKNOWN;

  if (!*name)
    return _ ("Type a name.");
  if (*name == '.')
    return _ ("A name that begins with a dot would hide the file.");
  if (strpbrk (name, "/\\\n\r\t"))
    return _ ("A name cannot hold a slash or a line break.");
  if (strlen (name) > LONGEST_NAME)
    return _ ("That name is too long for a file.");
  if (!g_file_is_native (folder) && !g_file_has_prefix (folder, self->base)
      && !g_file_equal (folder, self->base))
    return _ ("Choose a folder on this computer.");
  return type == G_FILE_TYPE_UNKNOWN || type == G_FILE_TYPE_DIRECTORY
             ? NULL
             : _ ("That is a file, and not a folder.");
}

void
piena_place_form_say (PienaPlaceForm *self, const char *text, gboolean is_fault)
{
  gtk_label_set_text (GTK_LABEL (self->note), text);
  gtk_widget_set_css_classes (self->note, (const char *[]){ is_fault ? "warning" : "dim-label", NULL });
}
