#include "ui/tables/lookup-dialog.h"

#include "project/change/definition-changes.h"
#include "ui/refactor/apply.h"
#include "ui/tables/csv-choices.h"
#include "ui/tables/lookup-form.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

/* One use of the dialog. The dialog and the change that it makes each count a reference, and the last calls
 * `func`. */
typedef struct
{
  PienaWindow *window;
  PienaProject *project;
  GtkWidget *parent, *note;
  PienaDialog *dialog;
  PienaLookupForm *form;
  char *name;     /* that the table has in the project, or NULL for a new one */
  char *new_name; /* once it is being applied */
  PienaLookupDoneFunc func;
  gpointer data;
} Request;

static void
clear_request (gpointer data)
{
  Request *self = data;

  if (self->func)
    self->func (self->new_name, self->data);
  g_clear_object (&self->project);
  g_object_unref (self->parent);
  g_free (self->name);
  g_free (self->new_name);
}

static void
release (Request *self)
{
  g_rc_box_release_full (self, clear_request);
}

static void
end_change (PienaWindow *window, gboolean is_applied, gpointer data)
{
  if (!is_applied)
    g_clear_pointer (&((Request *) data)->new_name, g_free);
  release (data);
}

/* Puts @table, or nothing, in the place of the one called @name, and applies @change. */
static void
apply (Request *self, PienaProjectChange *change, const char *name, const PienaLookupTable *table)
{
  g_autoptr (PienaDefinitions) definitions =
      piena_definitions_copy (piena_project_change_get_definitions (change));
  guint position = definitions->tables->len;

  if (g_ptr_array_find (definitions->tables, piena_definitions_find_table (definitions, name), &position))
    g_ptr_array_remove_index (definitions->tables, position);
  if (table)
    g_ptr_array_insert (definitions->tables, (int) position, piena_lookup_table_copy (table));
  piena_project_change_set_definitions (change, definitions);
  self->new_name = table ? g_strdup (table->name) : NULL;
  piena_refactor_apply (self->window, self->parent, change, end_change, g_rc_box_acquire (self));
}

static void
accept (Request *self)
{
  const PienaLookupTable *table = piena_lookup_form_get_table (self->form);
  g_autoptr (PienaProjectChange) change = piena_project_change_new (
      self->project, self->name ? _ ("Change Lookup Table") : _ ("Add Lookup Table"));
  g_autoptr (GError) error = NULL;

  if (self->name && !g_str_equal (self->name, table->name)
      && !piena_project_change_rename_table (change, self->name, table->name, &error))
    piena_prompt_error (self->parent, _ ("The table could not be renamed"), error);
  else
    apply (self, g_steal_pointer (&change), table->name, table);
}

static void
remove_table (Request *self)
{
  apply (self, piena_project_change_new (self->project, _ ("Remove Lookup Table")), self->name, NULL);
  gtk_window_destroy (GTK_WINDOW (self->dialog));
}

static void
check (Request *self)
{
  const PienaDefinitions *definitions = piena_project_get_definitions (self->project);
  const PienaLookupTable *table = piena_lookup_form_get_table (self->form),
                         *namesake = piena_definitions_find_table (definitions, table->name);
  gboolean is_taken = namesake && namesake != piena_definitions_find_table (definitions, self->name);

  gtk_label_set_text (GTK_LABEL (self->note), is_taken       ? _ ("Another table has this name.")
                                              : *table->name ? ""
                                                             : _ ("The table needs a name."));
  g_object_set (self->dialog, "can-accept", table->rows && *table->name && !is_taken, NULL);
}

/* Says which field picks from the table, or returns NULL if none does. */
static char *
describe_use (Request *self)
{
  const PienaDefinitions *definitions = piena_project_get_definitions (self->project);

  for (guint i = 0; i < definitions->classes->len; i++)
    {
      const PienaClass *class = definitions->classes->pdata[i];

      for (guint j = 0; j < class->fields->len; j++)
        {
          const PienaClassField *field = class->fields->pdata[j];

          if (field->type == PIENA_VALUE_ROW && field->of && g_ascii_strcasecmp (field->of, self->name) == 0)
            return g_strdup_printf (_ ("The field “%s” of the class “%s” picks from this table."),
                                    field->name, class->name);
        }
    }
  return NULL;
}

static void
present (Request *self, const PienaLookupTable *table)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8),
            *foot = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  self->form = piena_lookup_form_new (table, piena_project_get_folder (self->project));
  self->note = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 1.0, "css-classes",
                             (const char *[]){ "error", NULL }, NULL);
  if (self->name)
    {
      GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Remove from Project"));
      g_autofree char *use = describe_use (self);

      g_object_set (button, "sensitive", !use, "tooltip-text", use ?: _ ("The file stays where it is"), NULL);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_table), self);
      gtk_box_append (GTK_BOX (foot), button);
    }
  gtk_box_append (GTK_BOX (foot), self->note);
  gtk_box_append (GTK_BOX (content), GTK_WIDGET (self->form));
  gtk_box_append (GTK_BOX (content), foot);
  self->dialog = piena_dialog_new (_ ("Lookup Table"), self->name ? _ ("_Apply") : _ ("_Add"), content);
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (check), self);
  g_signal_connect_swapped (self->dialog, "accepted", G_CALLBACK (accept), self);
  g_signal_connect_swapped (self->form, "destroy", G_CALLBACK (release), self);
  check (self);
  gtk_window_set_default_size (GTK_WINDOW (self->dialog), 620, 560);
  piena_dialog_present (self->dialog, self->parent);
}

static void
present_new (GListModel *files, gpointer data)
{
  Request *self = data;

  if (!files || !gtk_widget_get_root (self->parent))
    {
      release (self);
      return;
    }

  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  g_autofree char *base = g_file_get_basename (file), *name = g_filename_display_name (base);
  char *dot = strrchr (name, '.');
  if (dot && dot > name)
    *dot = '\0';

  g_autoptr (PienaLookupTable) table = piena_lookup_table_new (name, file);
  present (self, table);
}

void
piena_lookup_dialog_show (PienaWindow *window, GtkWidget *parent, const char *name, PienaLookupDoneFunc func,
                          gpointer data)
{
  PienaProject *project = piena_window_get_project (window);
  const PienaLookupTable *table =
      project ? piena_definitions_find_table (piena_project_get_definitions (project), name) : NULL;
  Request *self = g_rc_box_new0 (Request);

  *self = (Request){ .window = window,
                     .parent = g_object_ref (parent),
                     .name = table ? g_strdup (table->name) : NULL,
                     .func = func,
                     .data = data };
  g_set_object (&self->project, project);
  if (table)
    present (self, table);
  else if (project)
    piena_choose_csv_file (parent, _ ("Choose a CSV File"), piena_project_get_folder (project), present_new,
                           self);
  else
    release (self);
}
