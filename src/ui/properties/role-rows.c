#include "ui/properties/role-rows.h"

#include "ui/files/files.h"
#include "ui/forms/reference-field.h"
#include "ui/forms/role-targets.h"
#include "ui/logic/other-map.h"
#include "ui/properties/rows.h"
#include "ui/shell/edits.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaRoleRows
{
  GObject parent_instance;
  PienaPage *page;
  guint id;
  PienaMixedField *role, *behavior, *facing, *radius, *route, *target, *events[PIENA_N_EVENTS];
  GtkWidget *note, *map, *pick_route, *pick_here, *pick_elsewhere;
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

static void
set_text (PienaObject *object, const char *key, const char *text)
{
  piena_properties_set (&object->properties, key,
                        text && *text ? piena_property_new_string (key, text) : NULL);
}

/* An object has no way to drop its element's class, but can call it the user's own. */
static void
set_role (PienaObject *object, const PienaElement *element, PienaRole role)
{
  PienaRole inherited = piena_class_get_role (element ? element->class_name : NULL);

  g_free (object->class_name);
  object->class_name = role == inherited ? NULL : g_strdup (piena_role_class (role));
  object->own_class = role == PIENA_ROLE_NONE && inherited != PIENA_ROLE_NONE;
}

static void
choice_edited (PienaMixedField *field, gpointer data)
{
  PienaRoleRows *self = data;
  PienaObject *object = begin (self, _ ("Change Object"));
  int choice = (int) piena_mixed_field_get_number (field);

  if (!object)
    return;
  if (field == self->role)
    set_role (object, get_element (self, object), choice);
  else if (field == self->behavior)
    set_text (object, PIENA_KEY_BEHAVIOR, piena_behavior_name (choice));
  else
    set_text (object, PIENA_KEY_FACING, piena_direction_name (choice));
  commit (self, object, NULL);
}

static void
radius_edited (PienaMixedField *field, gpointer self)
{
  PienaObject *object = begin (self, _ ("Change Object"));

  if (!object)
    return;

  PienaProperty *radius = piena_property_new (PIENA_KEY_RADIUS, PIENA_PROPERTY_INT);
  radius->integer = (gint64) piena_mixed_field_get_number (field);
  piena_properties_set (&object->properties, PIENA_KEY_RADIUS, radius);
  commit (self, object, PIENA_KEY_RADIUS);
}

static void
name_edited (PienaMixedField *field, gpointer data)
{
  PienaRoleRows *self = data;
  PienaObject *object = begin (self, _ ("Change Object"));
  const char *key = field == self->target ? PIENA_KEY_TARGET : PIENA_KEY_ROUTE;

  if (!object)
    return;
  set_text (object, key, piena_mixed_field_get_text (field));
  if (field == self->target)
    {
      set_text (object, PIENA_KEY_TARGET_PIE, NULL);
      set_text (object, PIENA_KEY_TARGET_NA, NULL);
    }
  commit (self, object, key);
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
route_picked (gpointer self, const PienaPickResult *picked)
{
  PienaObject *npc = begin (self, _ ("Set Route"));

  if (!npc)
    return;
  piena_set_npc_route (npc, picked);
  commit (self, npc, NULL);
}

static void
target_picked (gpointer self, const PienaPickResult *picked)
{
  PienaObject *teleport = begin (self, _ ("Set Target"));

  if (!teleport)
    return;
  piena_aim_teleport (teleport, get_element (self, teleport), picked);
  commit (self, teleport, NULL);
}

static void
pick_route (PienaRoleRows *self)
{
  piena_pick_on_map (self->page, NULL, &piena_route_pick_rule, self->id, route_picked, self);
}

static void
pick_here (PienaRoleRows *self)
{
  piena_pick_on_map (self->page, NULL, &piena_teleport_pick_rule, self->id, target_picked, self);
}

static void
map_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaRoleRows) self = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file && piena_window_get_page (piena_page_get_window (self->page)) == self->page)
    piena_pick_on_map (self->page, file, &piena_teleport_pick_rule, self->id, target_picked, self);
}

static void
pick_elsewhere (PienaRoleRows *self)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (piena_page_get_window (self->page));
  PienaChoice choice = { PIENA_CHOOSE_OPEN, _ ("Choose the Map to Arrive In"), folder,
                         .filters = { piena_files_make_filter () } };

  piena_prompt_files (GTK_WIDGET (self->page), &choice, map_chosen, g_object_ref (self));
}

static void
show_number (PienaMixedField *field, gboolean visible, double value)
{
  gtk_widget_set_visible (piena_mixed_field_get_control (field), visible);
  piena_mixed_field_show_number (field, value, FALSE);
}

/* Words for a target or route that is not a name of the object's own, or NULL. */
static char *
describe_reference (PienaRoleRows *self, const PienaObject *resolved, const char *key)
{
  const PienaProperty *property = piena_properties_find (resolved->properties, key);
  gboolean is_target = g_str_equal (key, PIENA_KEY_TARGET);
  gboolean is_here =
      !is_target || piena_other_map_is_own (self->page, piena_object_get_target_map (resolved));
  PienaCell cell;

  if (property && property->type == PIENA_PROPERTY_STRING && *property->text)
    return piena_describe_inherited (property->text);
  if (property && property->type == PIENA_PROPERTY_OBJECT && property->integer)
    return piena_describe_target (is_here ? piena_page_get_map (self->page) : NULL, property->integer);
  if (is_target && piena_object_get_target_cell (resolved, &cell))
    return g_strdup_printf (_ ("Cell (%d, %d)"), cell.pie, cell.na);
  return NULL;
}

/* What is inherited, is referred to by id or is a cell shows in grey until a name is typed. */
static void
show_reference (PienaRoleRows *self, PienaMixedField *field, gboolean visible, const PienaObject *object,
                const PienaObject *resolved)
{
  const char *key = field == self->target ? PIENA_KEY_TARGET : PIENA_KEY_ROUTE;
  const char *name = piena_properties_get_string (object->properties, key);
  GtkWidget *entry = piena_mixed_field_get_control (field);
  g_autofree char *hint = name && *name ? NULL : describe_reference (self, resolved, key);

  gtk_widget_set_visible (entry, visible);
  piena_row_show_text (field, name, FALSE);
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), hint);
}

static void
show_note (PienaRoleRows *self, const PienaObject *object, const PienaObject *resolved)
{
  g_autofree char *text = NULL;

  if (object->own_class && piena_class_get_role (resolved->class_name) != PIENA_ROLE_NONE)
    text = g_strdup_printf (_ ("“%s” is your own class here, and gives no role."), resolved->class_name);
  else if (piena_object_get_role (resolved) != piena_object_get_role (object))
    text = g_strdup (_ ("The role is inherited from the element."));
  gtk_label_set_text (GTK_LABEL (self->note), text ?: "");
  gtk_widget_set_visible (self->note, text != NULL);
}

static void
show_target_map (PienaRoleRows *self, GFile *file)
{
  g_autofree char *name = file ? piena_file_dup_name (file) : NULL;
  g_autofree char *path = file ? g_file_get_parse_name (file) : NULL;

  g_object_set (self->map, "visible", file != NULL, "label", name ?: "", "tooltip-text", path, NULL);
}

void
piena_role_rows_update (PienaRoleRows *self)
{
  const PienaObject *object = piena_map_get_object (piena_page_get_map (self->page), self->id);
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (piena_page_get_map (self->page), object);
  PienaRole role = piena_object_get_role (resolved);
  PienaBehavior behavior = piena_object_get_behavior (resolved);
  gboolean is_teleport = role == PIENA_ROLE_TELEPORT;

  show_number (self->role, TRUE, role);
  show_note (self, object, resolved);
  show_number (self->behavior, role == PIENA_ROLE_NPC, behavior);
  show_number (self->facing,
               role == PIENA_ROLE_SPAWN || (role == PIENA_ROLE_NPC && behavior == PIENA_BEHAVIOR_STAND),
               piena_object_get_facing (resolved));
  show_number (self->radius, behavior == PIENA_BEHAVIOR_WANDER, piena_object_get_radius (resolved));
  show_reference (self, self->route, behavior == PIENA_BEHAVIOR_ROUTE, object, resolved);
  gtk_widget_set_visible (self->pick_route, behavior == PIENA_BEHAVIOR_ROUTE);
  show_target_map (self, is_teleport ? piena_object_get_target_map (resolved) : NULL);
  show_reference (self, self->target, is_teleport, object, resolved);
  gtk_widget_set_visible (self->pick_here, is_teleport);
  gtk_widget_set_visible (self->pick_elsewhere, is_teleport);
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

static GtkWidget *
add_button (PienaRoleRows *self, PienaForm *form, const char *label, const char *tooltip, GCallback clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  g_signal_connect_object (button, "clicked", clicked, self, G_CONNECT_SWAPPED);
  return piena_row_add (form, NULL, tooltip, button);
}

static void
add_character_rows (PienaRoleRows *self, PienaForm *form)
{
  static const char *const behaviors[] = { N_ ("Stands"), N_ ("Wanders"), N_ ("On a route"), NULL };
  static const char *const directions[] = {
    N_ ("Up"),   N_ ("Up right"), N_ ("Right"), N_ ("Down right"), N_ ("Down"), N_ ("Down left"),
    N_ ("Left"), N_ ("Up left"),  NULL,
  };

  self->behavior = add_field (self, form, _ ("Behavior"), _ ("What it does while the map is played"),
                              piena_choice_new (behaviors, 0), choice_edited);
  self->facing =
      add_field (self, form, _ ("Facing"), _ ("Which way the character faces at first, on the screen"),
                 piena_choice_new (directions, 0), choice_edited);
  self->radius = add_field (self, form, _ ("Radius"), _ ("How many cells it strays from where it is placed"),
                            piena_spin_new (1, 1, PIENA_MAX_RADIUS, 0), radius_edited);
  self->route =
      add_field (self, form, _ ("Route"),
                 _ ("The name of a line that it walks up and down, or of a polygon that it walks round"),
                 piena_entry_new (NULL), name_edited);
  self->pick_route = add_button (self, form, _ ("Pick the Route"),
                                 _ ("Then click a line or polygon on the map"), G_CALLBACK (pick_route));
}

static void
add_teleport_rows (PienaRoleRows *self, PienaForm *form)
{
  self->map =
      piena_row_add (form, _ ("Map"), NULL,
                     g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  self->target = add_field (self, form, _ ("Target"), _ ("The name of the object to arrive at"),
                            piena_entry_new (NULL), name_edited);
  self->pick_here = add_button (self, form, _ ("Pick in This Map"), _ ("Then click a cell or a named marker"),
                                G_CALLBACK (pick_here));
  self->pick_elsewhere =
      add_button (self, form, _ ("Pick in Another Map…"),
                  _ ("Choose a map, then click a cell or a named marker in it"), G_CALLBACK (pick_elsewhere));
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
                 piena_choice_new (roles, 0), choice_edited);
  self->note = piena_row_add (form, NULL, NULL, piena_note_new (""));
  add_character_rows (self, form);
  add_teleport_rows (self, form);
  for (int event = 0; event < PIENA_N_EVENTS; event++)
    self->events[event] = add_field (self, form, _ (events[event][0]), _ (events[event][1]),
                                     piena_entry_new (NULL), event_edited);
  return self;
}
