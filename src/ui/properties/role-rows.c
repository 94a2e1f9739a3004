#include "ui/properties/role-rows.h"

#include "ui/properties/rows.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

struct _PienaRoleRows
{
  GObject parent_instance;
  PienaPage *page;
  guint id;
  PienaMixedField *role, *events[PIENA_N_EVENTS];
  GtkWidget *note;
};

G_DEFINE_FINAL_TYPE (PienaRoleRows, piena_role_rows, G_TYPE_OBJECT)

static const PienaElement *
get_element (PienaRoleRows *self, const PienaObject *object)
{
  return piena_map_get_element (piena_page_get_map (self->page), object->tile);
}

/* A copy of the object to change and commit, or NULL if it cannot be changed now. */
static PienaObject *
begin (PienaRoleRows *self, const char *label)
{
  PienaHistory *history = piena_page_open_edit (self->page, label, PIENA_UNLESS_BUSY);
  const PienaObject *object =
      history ? piena_map_get_object (piena_history_get_map (history), self->id) : NULL;

  if (history && !object)
    piena_history_commit (history);
  return object ? piena_object_copy (object) : NULL;
}

/* Edits with one @merge_key in a row are one step. */
static void
commit (PienaRoleRows *self, PienaObject *object, const char *merge_key)
{
  piena_edit_set_object (piena_page_get_history (self->page), object);
  piena_history_commit_merging (piena_page_get_history (self->page), merge_key);
}

/* An object has no way to drop its element's class, but can call it the user's own. */
static void
role_edited (PienaMixedField *field, gpointer data)
{
  PienaRoleRows *self = data;
  PienaObject *object = begin (self, _ ("Change Object"));
  PienaRole role = (PienaRole) piena_mixed_field_get_number (field);

  if (!object)
    return;

  const PienaElement *element = get_element (self, object);
  PienaRole inherited = piena_definitions_get_role (
      piena_map_get_definitions (piena_page_get_map (self->page)), element ? element->class_name : NULL);
  g_free (object->class_name);
  object->class_name = role == inherited ? NULL : g_strdup (piena_role_class (role));
  object->own_class = role == PIENA_ROLE_NONE && inherited != PIENA_ROLE_NONE;
  commit (self, object, NULL);
}

static void
event_edited (PienaMixedField *field, gpointer data)
{
  PienaRoleRows *self = data;
  PienaObject *object = begin (self, _ ("Change Object"));
  const char *text = piena_mixed_field_get_text (field);
  PienaEvent event = 0;

  if (!object)
    return;
  while (self->events[event] != field)
    event++;
  g_free (object->events[event]);
  object->events[event] = *text ? g_strdup (text) : NULL;
  commit (self, object, piena_event_name (event));
}

static void
show_note (PienaRoleRows *self, const PienaObject *object, const PienaObject *resolved)
{
  g_autofree char *text = NULL;

  if (object->own_class && piena_class_get_role (resolved->class_name) != PIENA_ROLE_NONE)
    text = g_strdup_printf (_ ("“%s” is your own class here, and gives no role."), resolved->class_name);
  else if (piena_object_get_role (resolved) != PIENA_ROLE_NONE
           && (!object->class_name || !*object->class_name))
    text = g_strdup (_ ("The role is inherited from the element."));
  gtk_label_set_text (GTK_LABEL (self->note), text ?: "");
  gtk_widget_set_visible (self->note, text != NULL);
}

void
piena_role_rows_update (PienaRoleRows *self)
{
  const PienaObject *object = piena_map_get_object (piena_page_get_map (self->page), self->id);
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (piena_page_get_map (self->page), object);
  PienaRole role = piena_object_get_role (resolved);

  piena_mixed_field_show_number (self->role, role, FALSE);
  show_note (self, object, resolved);
  for (int event = 0; event < PIENA_N_EVENTS; event++)
    {
      gtk_widget_set_visible (piena_mixed_field_get_control (self->events[event]), role != PIENA_ROLE_SPAWN);
      piena_row_show_text (self->events[event], object->events[event], FALSE);
    }
}

static PienaMixedField *
add_field (PienaRoleRows *self, PienaForm *form, const char *label, const char *tooltip, GtkWidget *control,
           PienaEditedFunc edited)
{
  return piena_mixed_field_new (piena_row_add (form, label, tooltip, control), edited, self);
}

static void
piena_role_rows_finalize (GObject *object)
{
  g_object_unref (PIENA_ROLE_ROWS (object)->page);
  G_OBJECT_CLASS (piena_role_rows_parent_class)->finalize (object);
}

static void
piena_role_rows_class_init (PienaRoleRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_role_rows_finalize;
}

static void
piena_role_rows_init (PienaRoleRows *self)
{
}

PienaRoleRows *
piena_role_rows_new (PienaForm *form, PienaPage *page, guint id)
{
  static const char *const roles[] = { N_ ("None"), N_ ("Spawn"), N_ ("NPC"), N_ ("Teleport"), NULL };
  static const char *const events[][2] = {
    { N_ ("On enter"), N_ ("The event that the game gets when the player steps in") },
    { N_ ("On leave"), N_ ("The event that the game gets when the player steps out") },
    { N_ ("On click"), N_ ("The event that the game gets when it is clicked") },
  };
  PienaRoleRows *self = g_object_new (PIENA_TYPE_ROLE_ROWS, NULL);

  self->page = g_object_ref (page);
  self->id = id;
  piena_form_add_heading (form, _ ("In Play"));
  self->role =
      add_field (self, form, _ ("Role"),
                 _ ("A built-in class: where the player starts, a character, or a way to another place"),
                 piena_choice_new (roles, 0), role_edited);
  self->note = piena_row_add (form, NULL, NULL, piena_note_new (""));
  for (int event = 0; event < PIENA_N_EVENTS; event++)
    self->events[event] = add_field (self, form, _ (events[event][0]), _ (events[event][1]),
                                     piena_entry_new (NULL), event_edited);
  return self;
}
