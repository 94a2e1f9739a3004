#include "ui/tools/solid-dialog.h"

#include "model/solid.h"
#include "project/change/change.h"
#include "ui/refactor/apply.h"
#include "ui/shell/edits.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_SHOWN 200 /* marks at once; the search finds the others */

#define PIENA_TYPE_SOLID_DIALOG (piena_solid_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaSolidDialog, piena_solid_dialog, PIENA, SOLID_DIALOG, PienaDialog)

struct _PienaSolidDialog
{
  PienaDialog parent_instance;
  PienaPage *page;
  GArray *choices;   /* PienaSolidChoice */
  GPtrArray *chosen; /* their marks, unowned */
  GPtrArray *shown;  /* the mark of each check box in `list`, unowned */
  GtkWidget *search, *list, *everywhere;
};

G_DEFINE_FINAL_TYPE (PienaSolidDialog, piena_solid_dialog, PIENA_TYPE_DIALOG)

static char *
describe (const PienaSolidChoice *choice)
{
  const char *name = strchr (choice->mark, ':') ? strchr (choice->mark, ':') + 1 : choice->mark;

  if (g_str_has_prefix (choice->mark, "layer:"))
    return g_strdup_printf (_ ("Layer “%s” (%u)"), name, choice->count);
  if (g_str_has_prefix (choice->mark, "class:"))
    return g_strdup_printf (_ ("Class “%s” (%u)"), name, choice->count);
  return g_strdup_printf (_ ("Property “%s” (%u)"), name, choice->count);
}

static void
toggled (GtkWidget *check, PienaSolidDialog *self)
{
  guint position = 0;

  for (GtkWidget *before = check; (before = gtk_widget_get_prev_sibling (before));)
    position++;
  if (!g_ptr_array_remove (self->chosen, self->shown->pdata[position]))
    g_ptr_array_add (self->chosen, self->shown->pdata[position]);
}

static void
fill (PienaSolidDialog *self)
{
  for (GtkWidget *old; (old = gtk_widget_get_first_child (self->list));)
    gtk_box_remove (GTK_BOX (self->list), old);
  g_ptr_array_set_size (self->shown, 0);
  for (guint i = 0; i < self->choices->len && self->shown->len < MAX_SHOWN; i++)
    {
      const PienaSolidChoice *choice = &g_array_index (self->choices, PienaSolidChoice, i);
      g_autofree char *label = describe (choice);

      if (!piena_text_matches (gtk_editable_get_text (GTK_EDITABLE (self->search)), label))
        continue;

      GtkWidget *check = gtk_check_button_new_with_label (label);
      gtk_check_button_set_active (GTK_CHECK_BUTTON (check),
                                   g_ptr_array_find (self->chosen, choice->mark, NULL));
      g_signal_connect (check, "toggled", G_CALLBACK (toggled), self);
      g_ptr_array_add (self->shown, choice->mark);
      gtk_box_append (GTK_BOX (self->list), check);
    }
}

static gboolean
set_marks (PienaHistory *history, GFile *file, gpointer marks, GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  const char *const *old = (const char *const *) piena_map_get_info (map)->solid;

  /* A project's shared palettes come as maps without layers. */
  if (piena_layer_get_children (piena_map_get_root (map))->len == 0
      || g_strv_equal (old ?: (const char *const[]){ NULL }, marks))
    return TRUE;

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  g_strfreev (info->solid);
  info->solid = *(GStrv) marks ? g_strdupv (marks) : NULL;
  piena_edit_set_map_info (history, info);
  return TRUE;
}

static void
accept (PienaDialog *dialog)
{
  PienaSolidDialog *self = PIENA_SOLID_DIALOG (dialog);
  PienaWindow *window = piena_page_get_window (self->page);
  GStrv marks = g_new0 (char *, self->chosen->len + 1);

  for (guint i = 0; i < self->chosen->len; i++)
    marks[i] = g_strdup (self->chosen->pdata[i]);
  if (piena_window_get_project (window) && gtk_check_button_get_active (GTK_CHECK_BUTTON (self->everywhere)))
    {
      PienaProjectChange *change =
          piena_project_change_new (piena_window_get_project (window), _ ("Set What Blocks"));

      piena_project_change_add_edit (change, NULL, set_marks, marks, (GDestroyNotify) g_strfreev);
      piena_refactor_apply (window, NULL, change, NULL, NULL);
      return;
    }

  PienaHistory *history = piena_page_open_edit (self->page, _ ("Set What Blocks"), PIENA_INTERRUPTING);
  if (history)
    {
      set_marks (history, NULL, marks, NULL);
      piena_history_commit (history);
    }
  g_strfreev (marks);
}

static void
piena_solid_dialog_finalize (GObject *object)
{
  PienaSolidDialog *self = PIENA_SOLID_DIALOG (object);

  g_array_unref (self->choices);
  g_ptr_array_unref (self->chosen);
  g_ptr_array_unref (self->shown);
  G_OBJECT_CLASS (piena_solid_dialog_parent_class)->finalize (object);
}

static void
piena_solid_dialog_class_init (PienaSolidDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_solid_dialog_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accept;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/tools/solid-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaSolidDialog, search);
  gtk_widget_class_bind_template_child (widget_class, PienaSolidDialog, list);
  gtk_widget_class_bind_template_child (widget_class, PienaSolidDialog, everywhere);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
piena_solid_dialog_init (PienaSolidDialog *self)
{
  self->chosen = g_ptr_array_new ();
  self->shown = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
piena_solid_dialog_present (PienaWindow *window, PienaPage *page)
{
  PienaSolidDialog *self = g_object_new (PIENA_TYPE_SOLID_DIALOG, NULL);
  const char *const *marks = (const char *const *) piena_map_get_info (piena_page_get_map (page))->solid;

  self->page = page;
  self->choices = piena_map_list_solid_choices (piena_page_get_map (page));
  for (guint i = 0; marks && i < self->choices->len; i++)
    if (g_strv_contains (marks, g_array_index (self->choices, PienaSolidChoice, i).mark))
      g_ptr_array_add (self->chosen, g_array_index (self->choices, PienaSolidChoice, i).mark);
  gtk_widget_set_visible (self->everywhere, piena_window_get_project (window) != NULL);
  fill (self);
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (page));
}
