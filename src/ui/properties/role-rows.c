/* The properties panel's rows for an object's role and events. */
#include "model/roles.h"
#include "ui/features.h"
#include "ui/files/files.h"
#include "ui/logic/picker.h"
#include "ui/properties/properties-panel.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* The object that a form was built for. The form owns it. */
typedef struct
{
  PienaWindow *window;
  PienaPage *page;
  guint id;
} Subject;

#define SUBJECT "piena-role-subject"

static void
clear_subject (gpointer data)
{
  g_object_unref (((Subject *) data)->page);
}

static void
release_subject (gpointer data)
{
  g_rc_box_release_full (data, clear_subject);
}

/* NULL while the control is being built or taken down. */
static Subject *
get_subject (GtkWidget *control)
{
  GtkWidget *form = gtk_widget_get_ancestor (control, PIENA_TYPE_FORM);

  return form ? g_object_get_data (G_OBJECT (form), SUBJECT) : NULL;
}

/* A copy of the object to change and commit, or NULL if it cannot be changed now. */
static PienaObject *
begin (GtkWidget *control)
{
  const Subject *subject = get_subject (control);
  const PienaObject *object =
      subject ? piena_map_get_object (piena_page_get_map (subject->page), subject->id) : NULL;

  if (!object || piena_history_is_busy (piena_page_get_history (subject->page)))
    return NULL;
  piena_history_begin (piena_page_get_history (subject->page), _ ("Change Object"));
  return piena_object_copy (piena_map_get_object (piena_page_get_map (subject->page), subject->id));
}

/* Edits with one @key in a row are one step. */
static void
commit (GtkWidget *control, PienaObject *object, const char *key)
{
  PienaHistory *history = piena_page_get_history (get_subject (control)->page);

  piena_edit_set_object (history, object);
  piena_history_commit_merging (history, key);
}

static void
set_text (PienaObject *object, const char *key, const char *text)
{
  piena_properties_set (&object->properties, key,
                        text && *text ? piena_property_new_string (key, text) : NULL);
}

static void
role_changed (GtkWidget *choice)
{
  PienaObject *object = begin (choice);

  if (!object)
    return;
  g_free (object->class_name);
  object->class_name = g_strdup (piena_role_class (gtk_drop_down_get_selected (GTK_DROP_DOWN (choice))));
  commit (choice, object, NULL);
  piena_properties_panel_refresh (get_subject (choice)->window);
}

static void
behavior_changed (GtkWidget *choice)
{
  PienaObject *object = begin (choice);

  if (!object)
    return;
  set_text (object, PIENA_KEY_BEHAVIOR,
            piena_behavior_name (gtk_drop_down_get_selected (GTK_DROP_DOWN (choice))));
  commit (choice, object, NULL);
  piena_properties_panel_refresh (get_subject (choice)->window);
}

static void
facing_changed (GtkWidget *choice)
{
  PienaObject *object = begin (choice);

  if (!object)
    return;
  set_text (object, PIENA_KEY_FACING,
            piena_direction_name (gtk_drop_down_get_selected (GTK_DROP_DOWN (choice))));
  commit (choice, object, NULL);
}

static void
radius_changed (GtkWidget *spin)
{
  PienaObject *object = begin (spin);

  if (!object)
    return;

  PienaProperty *radius = piena_property_new (PIENA_KEY_RADIUS, PIENA_PROPERTY_INT);
  radius->integer = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (spin));
  piena_properties_set (&object->properties, PIENA_KEY_RADIUS, radius);
  commit (spin, object, PIENA_KEY_RADIUS);
}

static void
name_changed (GtkWidget *entry, const char *key)
{
  PienaObject *object = begin (entry);

  if (!object)
    return;
  set_text (object, key, gtk_editable_get_text (GTK_EDITABLE (entry)));
  if (g_str_equal (key, PIENA_KEY_TARGET))
    {
      set_text (object, PIENA_KEY_TARGET_PIE, NULL);
      set_text (object, PIENA_KEY_TARGET_NA, NULL);
      gtk_entry_set_placeholder_text (GTK_ENTRY (entry), NULL);
    }
  commit (entry, object, key);
}

static void
event_changed (GtkWidget *entry, gpointer data)
{
  PienaObject *object = begin (entry);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  PienaEvent event = GPOINTER_TO_INT (data);

  if (!object)
    return;
  g_free (object->events[event]);
  object->events[event] = *text ? g_strdup (text) : NULL;
  commit (entry, object, piena_event_name (event));
}

static void
pick_route (GtkWidget *button)
{
  const Subject *subject = get_subject (button);

  piena_pick_route (subject->window, subject->page, subject->id);
}

static void
pick_here (GtkWidget *button)
{
  const Subject *subject = get_subject (button);

  piena_pick_target (subject->window, subject->page, subject->id, NULL);
}

static void
map_chosen (GListModel *files, gpointer data)
{
  Subject *subject = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file && piena_window_get_page (subject->window) == subject->page)
    piena_pick_target (subject->window, subject->page, subject->id, file);
  release_subject (subject);
}

static void
pick_elsewhere (GtkWidget *button)
{
  Subject *subject = get_subject (button);
  g_autoptr (GFile) folder = piena_files_dup_folder (subject->window);
  PienaChoice choice = { PIENA_CHOOSE_OPEN, _ ("Choose the Map to Arrive In"), folder,
                         .filters = { piena_files_make_filter () } };

  piena_prompt_files (GTK_WIDGET (subject->window), &choice, map_chosen, g_rc_box_acquire (subject));
}

static GtkWidget *
add_row (PienaForm *form, const char *label, const char *tooltip, GtkWidget *control, const char *signal,
         GCallback func, gconstpointer data)
{
  g_signal_connect (control, signal, func, (gpointer) data);
  return piena_form_add (form, label, tooltip, control);
}

static void
add_button (PienaForm *form, const char *label, const char *tooltip, GCallback func)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  add_row (form, NULL, tooltip, button, "clicked", func, NULL);
}

/* What is referred to by id, or is a cell, shows in grey until a name is typed. */
static void
add_reference (PienaForm *form, PienaMap *map, const PienaObject *object, const char *key, const char *label,
               const char *tooltip)
{
  const PienaProperty *property = piena_properties_find (object->properties, key);
  gboolean by_id =
      property && property->type == PIENA_PROPERTY_OBJECT && !piena_object_get_target_map (object);
  const PienaObject *other = by_id ? piena_map_get_object (map, (guint) property->integer) : NULL;
  GtkWidget *entry = piena_entry_new (piena_properties_get_string (object->properties, key));
  g_autofree char *hint = NULL;
  PienaCell cell;

  if (other)
    hint = piena_object_dup_label (other, piena_map_get_element (map, other->tile));
  else if (piena_object_get_target_cell (object, &cell))
    hint = g_strdup_printf (_ ("Cell (%d, %d)"), cell.pie, cell.na);
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), hint);
  add_row (form, label, tooltip, entry, "changed", G_CALLBACK (name_changed), key);
}

static void
add_facing (PienaForm *form, const PienaObject *object)
{
  static const char *const directions[] = {
    N_ ("Up"),   N_ ("Up right"), N_ ("Right"), N_ ("Down right"), N_ ("Down"), N_ ("Down left"),
    N_ ("Left"), N_ ("Up left"),  NULL,
  };

  add_row (form, _ ("Facing"), _ ("Which way the character faces at first, on the screen"),
           piena_choice_new (directions, piena_object_get_facing (object)), "notify::selected",
           G_CALLBACK (facing_changed), NULL);
}

static void
add_npc (PienaForm *form, PienaMap *map, const PienaObject *npc)
{
  static const char *const behaviors[] = { N_ ("Stands"), N_ ("Wanders"), N_ ("On a route"), NULL };
  PienaBehavior behavior = piena_object_get_behavior (npc);

  add_row (form, _ ("Behavior"), _ ("What it does while the map is played"),
           piena_choice_new (behaviors, behavior), "notify::selected", G_CALLBACK (behavior_changed), NULL);
  if (behavior == PIENA_BEHAVIOR_STAND)
    add_facing (form, npc);
  else if (behavior == PIENA_BEHAVIOR_WANDER)
    add_row (form, _ ("Radius"), _ ("How many cells it strays from where it is placed"),
             piena_spin_new (piena_object_get_radius (npc), 1, PIENA_MAX_RADIUS, 0), "value-changed",
             G_CALLBACK (radius_changed), NULL);
  else
    {
      add_reference (form, map, npc, PIENA_KEY_ROUTE, _ ("Route"),
                     _ ("The name of a line that it walks up and down, or of a polygon that it walks round"));
      add_button (form, _ ("Pick the Route"), _ ("Then click a line or polygon on the map"),
                  G_CALLBACK (pick_route));
    }
}

static void
add_teleport (PienaForm *form, PienaMap *map, const PienaObject *teleport)
{
  GFile *file = piena_object_get_target_map (teleport);

  if (file)
    {
      g_autofree char *name = piena_file_dup_name (file), *path = g_file_get_parse_name (file);

      piena_form_add (form, _ ("Map"), path,
                      g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, NULL));
    }
  add_reference (form, map, teleport, PIENA_KEY_TARGET, _ ("Target"),
                 _ ("The name of the object to arrive at"));
  add_button (form, _ ("Pick in This Map"), _ ("Then click a cell or a named marker"),
              G_CALLBACK (pick_here));
  add_button (form, _ ("Pick in Another Map…"), _ ("Choose a map, then click a cell or a named marker in it"),
              G_CALLBACK (pick_elsewhere));
}

static void
add_events (PienaForm *form, const PienaObject *object)
{
  static const char *const labels[][2] = {
    { N_ ("On enter"), N_ ("The event that the game gets when the player steps in") },
    { N_ ("On leave"), N_ ("The event that the game gets when the player steps out") },
    { N_ ("On click"), N_ ("The event that the game gets when it is clicked") },
  };

  for (int event = 0; event < PIENA_N_EVENTS; event++)
    add_row (form, _ (labels[event][0]), _ (labels[event][1]), piena_entry_new (object->events[event]),
             "changed", G_CALLBACK (event_changed), GINT_TO_POINTER (event));
}

static void
extend_properties (PienaWindow *window, PienaForm *form, guint id)
{
  static const char *const roles[] = { N_ ("None"), N_ ("Spawn"), N_ ("NPC"), N_ ("Teleport"), NULL };
  PienaPage *page = piena_window_get_page (window);
  PienaMap *map = piena_page_get_map (page);
  const PienaObject *object = piena_map_get_object (map, id);
  PienaRole role = piena_object_get_role (object);
  Subject *subject = g_rc_box_new (Subject);

  *subject = (Subject){ window, g_object_ref (page), id };
  g_object_set_data_full (G_OBJECT (form), SUBJECT, subject, release_subject);

  piena_form_add_heading (form, _ ("In Play"));
  add_row (form, _ ("Role"),
           _ ("A built-in class: where the player starts, a character, or a way to another place"),
           piena_choice_new (roles, role), "notify::selected", G_CALLBACK (role_changed), NULL);
  if (role == PIENA_ROLE_SPAWN)
    add_facing (form, object);
  else if (role == PIENA_ROLE_NPC)
    add_npc (form, map, object);
  else if (role == PIENA_ROLE_TELEPORT)
    add_teleport (form, map, object);
  if (role != PIENA_ROLE_SPAWN)
    add_events (form, object);
}

void
piena_role_form_attach (PienaWindow *window)
{
  g_signal_connect (window, "extend-properties", G_CALLBACK (extend_properties), NULL);
}
