#include "ui/shell/game-coordinates.h"

#include "ui/shell/commands.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_COORDINATE_CHOICE (piena_coordinate_choice_get_type ())
G_DECLARE_FINAL_TYPE (PienaCoordinateChoice, piena_coordinate_choice, PIENA, COORDINATE_CHOICE, GObject)

struct _PienaCoordinateChoice
{
  GObject parent_instance;
  gboolean is_chosen, is_on; /* by the user */
  gboolean is_fresh, exist;  /* of `coordinates` */
  PienaGameCoordinates coordinates;
};

G_DEFINE_FINAL_TYPE (PienaCoordinateChoice, piena_coordinate_choice, G_TYPE_OBJECT)

static void
piena_coordinate_choice_class_init (PienaCoordinateChoiceClass *klass)
{
}

static void
piena_coordinate_choice_init (PienaCoordinateChoice *self)
{
}

static void
forget (PienaCoordinateChoice *self)
{
  self->is_fresh = FALSE;
}

static PienaCoordinateChoice *
get_choice (PienaPage *page)
{
  PienaCoordinateChoice *self = piena_page_get_feature (page, PIENA_TYPE_COORDINATE_CHOICE);

  if (self)
    return self;
  self = g_object_new (PIENA_TYPE_COORDINATE_CHOICE, NULL);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (forget), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_art (page), "changed", G_CALLBACK (forget), self,
                           G_CONNECT_SWAPPED);
  piena_page_add_feature (page, self);
  return self;
}

static gboolean
is_on (PienaWindow *window, PienaPage *page)
{
  const PienaCoordinateChoice *self = page ? get_choice (page) : NULL;

  return self && (self->is_chosen ? self->is_on : piena_map_is_exported_on_nodes (piena_page_get_map (page)));
}

const PienaGameCoordinates *
piena_page_get_game_coordinates (PienaPage *page)
{
  PienaCoordinateChoice *self = get_choice (page);

  if (!is_on (NULL, page))
    return NULL;
  if (!self->is_fresh)
    self->exist = piena_game_coordinates_init (&self->coordinates, piena_page_get_scene (page));
  self->is_fresh = TRUE;
  return self->exist ? &self->coordinates : NULL;
}

static void
toggle (PienaWindow *window, PienaPage *page)
{
  PienaCoordinateChoice *self = get_choice (page);

  self->is_on = !is_on (window, page);
  self->is_chosen = TRUE;
  if (self->is_on && !piena_page_get_game_coordinates (page))
    {
      self->is_on = FALSE;
      piena_window_say (window, _ ("This map’s engine has no coordinates of its own."));
    }
  g_signal_emit_by_name (window, "coordinates-changed");
}

void
piena_game_coordinates_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "game-coordinates", N_ ("Game _Coordinates"), "view.grid", .run = toggle, .checked = is_on,
      .flags = PIENA_COMMAND_READS },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
