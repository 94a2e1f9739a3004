#include "ui/classes/editing.h"

#include "ui/refactor/apply.h"

#include <glib/gi18n.h>

struct _PienaClassEditing
{
  GObject parent_instance;
  PienaWindow *window; /* this and the next are weak */
  GtkLabel *message;
  GSignalGroup *project;
  PienaDefinitions *none;
  gboolean is_busy; /* a change is under way, and another would not know of it */
  guint idle;
};

G_DEFINE_FINAL_TYPE (PienaClassEditing, piena_class_editing, G_TYPE_OBJECT)

static PienaProject *
get_project (PienaClassEditing *self)
{
  return self->window ? piena_window_get_project (self->window) : NULL;
}

PienaWindow *
piena_class_editing_get_window (PienaClassEditing *self)
{
  return self->window;
}

const PienaDefinitions *
piena_class_editing_get_definitions (PienaClassEditing *self)
{
  return get_project (self) ? piena_project_get_definitions (get_project (self)) : self->none;
}

void
piena_class_editing_refresh (PienaClassEditing *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
refresh_now (gpointer self)
{
  piena_class_editing_refresh (self);
  return G_SOURCE_REMOVE;
}

static void
refresh_soon (PienaClassEditing *self)
{
  if (!self->idle)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, refresh_now, self, NULL);
}

static void
show_message (PienaClassEditing *self, const char *text, gboolean is_warning)
{
  if (!self->message)
    return;
  gtk_label_set_text (self->message, text ?: "");
  gtk_widget_set_visible (GTK_WIDGET (self->message), text != NULL);
  (is_warning ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->message), "news");
}

void
piena_class_editing_say (PienaClassEditing *self, const char *text)
{
  show_message (self, text, FALSE);
}

gboolean
piena_class_editing_refuse (PienaClassEditing *self, const GError *error)
{
  if (error)
    show_message (self, error->message, TRUE);
  refresh_soon (self);
  return FALSE;
}

static void
definitions_changed (PienaClassEditing *self)
{
  const GError *fault = get_project (self) ? piena_project_get_fault (get_project (self)) : NULL;

  if (fault || !self->is_busy)
    show_message (self, fault ? fault->message : NULL, TRUE);
  refresh_soon (self);
}

static void
project_changed (PienaClassEditing *self)
{
  g_signal_group_set_target (self->project, get_project (self));
  definitions_changed (self);
}

PienaProjectChange *
piena_class_editing_begin (PienaClassEditing *self, const char *label)
{
  PienaProject *project = get_project (self);

  refresh_soon (self);
  if (self->is_busy)
    {
      show_message (self, _ ("The last change is still under way. Try again when it is done."), TRUE);
      return NULL;
    }
  definitions_changed (self);
  return project && !piena_project_get_fault (project) ? piena_project_change_new (project, label) : NULL;
}

static void
applied (PienaWindow *window, gboolean is_applied, gpointer data)
{
  g_autoptr (PienaClassEditing) self = data;

  self->is_busy = FALSE;
  if (!is_applied)
    show_message (self, NULL, FALSE);
  refresh_soon (self);
}

void
piena_class_editing_apply (PienaClassEditing *self, PienaProjectChange *change)
{
  self->is_busy = TRUE;
  piena_refactor_apply (self->window, NULL, change, applied, g_object_ref (self));
}

gboolean
piena_class_editing_commit (PienaClassEditing *self, const char *label, PienaDefinitions *definitions,
                            const char *key)
{
  PienaProjectChange *change = piena_class_editing_begin (self, label);

  if (!change)
    return FALSE;
  piena_project_change_set_definitions (change, definitions);
  if (key)
    piena_project_change_set_merge_key (change, key);
  piena_class_editing_apply (self, change);
  return TRUE;
}

static void
piena_class_editing_finalize (GObject *object)
{
  PienaClassEditing *self = PIENA_CLASS_EDITING (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_weak_pointer (&self->window);
  g_clear_weak_pointer (&self->message);
  g_object_unref (self->project);
  piena_definitions_unref (self->none);
  G_OBJECT_CLASS (piena_class_editing_parent_class)->finalize (object);
}

static void
piena_class_editing_class_init (PienaClassEditingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_class_editing_finalize;
  g_signal_new ("changed", PIENA_TYPE_CLASS_EDITING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_class_editing_init (PienaClassEditing *self)
{
  self->none = piena_definitions_copy (NULL);
  self->project = g_signal_group_new (PIENA_TYPE_PROJECT);
  g_signal_group_connect_swapped (self->project, "definitions-changed", G_CALLBACK (definitions_changed),
                                  self);
}

PienaClassEditing *
piena_class_editing_new (PienaWindow *window, GtkLabel *message)
{
  PienaClassEditing *self = g_object_new (PIENA_TYPE_CLASS_EDITING, NULL);

  g_set_weak_pointer (&self->window, window);
  g_set_weak_pointer (&self->message, message);
  piena_window_follow (window, "project-changed", G_CALLBACK (project_changed), self);
  project_changed (self);
  return self;
}
