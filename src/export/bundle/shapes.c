#include "export/bundle/shapes.h"

#include "export/bake/barriers.h"
#include "export/bake/navigation.h"
#include "export/bundle/chunks.h"

#define SHAPES_FILE "shapes.json"

static void
put_spots (PienaJsonWriter *json, const char *name, const GArray *spots)
{
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (guint i = 0; i < spots->len; i++)
    piena_json_put_pair (json, NULL, g_array_index (spots, PienaSpot, i).pie,
                         g_array_index (spots, PienaSpot, i).na);
  piena_json_end (json);
}

typedef struct
{
  PienaJsonWriter *json;
  PienaWalkGrid *walk;
} PlaceList;

static void
put_place (PienaCell cell, guint32 floor, gpointer data)
{
  PlaceList *list = data;

  piena_bundle_put_place_triple (list->json, cell,
                                 piena_walk_grid_get_level (list->walk, PIENA_PLACE (cell, (int) floor - 1)));
}

static void
put_planes (PienaJsonWriter *json, const PienaPlanes *planes)
{
  piena_json_begin_array (json, "planes", PIENA_JSON_LINES);
  for (guint i = 0; i < planes->list->len; i++)
    {
      const PienaPlane *plane = planes->list->pdata[i];

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_double (json, "storey", plane->storey);
      if (i > 0)
        {
          piena_json_begin_array (json, "places", PIENA_JSON_INLINE);
          piena_cells_foreach (plane->floors, put_place, &(PlaceList){ json, planes->walk });
          piena_json_end (json);
        }
      piena_json_end (json);
    }
  piena_json_end (json);
}

static void
put_outlines (PienaJsonWriter *json, const GArray *barriers)
{
  static const char *const types[] = { [PIENA_BARRIER_BORDER] = "border",
                                       [PIENA_BARRIER_WALL] = "wall",
                                       [PIENA_BARRIER_DOOR] = "door",
                                       [PIENA_BARRIER_SHAPE] = "shape" };

  piena_json_begin_array (json, "outlines", PIENA_JSON_LINES);
  for (guint i = 0; i < barriers->len; i++)
    {
      const PienaBarrier *barrier = &g_array_index (barriers, PienaBarrier, i);

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (json, "plane", barrier->plane);
      piena_json_put_string (json, "type", types[barrier->type]);
      piena_json_put_bool (json, "closed", barrier->is_closed);
      if (barrier->object)
        piena_json_put_int (json, "object", barrier->object);
      put_spots (json, "corners", barrier->corners);
      piena_json_end (json);
    }
  piena_json_end (json);
}

static void
put_mesh (PienaJsonWriter *json, const PienaNavigationMesh *mesh)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  put_spots (json, "vertices", mesh->vertices);
  piena_json_begin_array (json, "polygons", PIENA_JSON_INLINE);
  for (guint i = 0; i < mesh->polygons->len; i++)
    {
      const GArray *polygon = mesh->polygons->pdata[i];

      piena_json_put_ints (json, NULL, (const int *) polygon->data, polygon->len);
    }
  piena_json_end (json);
  piena_json_end (json);
}

static void
put_link (PienaJsonWriter *json, const PienaNavigationLink *link)
{
  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "type", link->type == PIENA_NAVIGATION_TELEPORT ? "teleport" : "step");
  piena_json_put_pair (json, "from", link->from.pie, link->from.na);
  piena_json_put_pair (json, "to", link->to.pie, link->to.na);
  piena_json_put_pair (json, "planes", link->from_plane, link->to_plane);
  if (link->object)
    piena_json_put_int (json, "object", link->object);
  piena_json_end (json);
}

static void
put_navigation (PienaJsonWriter *json, const PienaNavigation *navigation)
{
  piena_json_begin_object (json, "navigation", PIENA_JSON_LINES);
  piena_json_put_double (json, "margin", PIENA_NAVIGATION_MARGIN);
  piena_json_begin_array (json, "meshes", PIENA_JSON_LINES);
  for (guint i = 0; i < navigation->meshes->len; i++)
    put_mesh (json, &g_array_index (navigation->meshes, PienaNavigationMesh, i));
  piena_json_end (json);
  piena_json_begin_array (json, "links", PIENA_JSON_LINES);
  for (guint i = 0; i < navigation->links->len; i++)
    put_link (json, &g_array_index (navigation->links, PienaNavigationLink, i));
  piena_json_end (json);
  piena_json_end (json);
}

static gboolean
put_members (PienaBundleWriter *self, PienaJsonWriter *json, GError **error)
{
  g_autoptr (PienaProgress) progress = piena_progress_new_part (self->io->progress, 1, 1);
  g_autoptr (PienaPlanes) planes = piena_planes_new (self->baked, progress, error);
  g_autoptr (GArray) barriers = planes ? piena_bake_barriers (planes, progress, error) : NULL;
  g_autoptr (PienaNavigation) navigation =
      barriers ? piena_navigation_new (self->baked, planes, progress, error) : NULL;

  if (!navigation)
    return FALSE;
  put_planes (json, planes);
  put_outlines (json, barriers);
  put_navigation (json, navigation);
  return TRUE;
}

gboolean
piena_bundle_put_shapes (PienaBundleWriter *self, GError **error)
{
  if (!piena_bundle_is_large (self))
    return put_members (self, self->json, error);

  g_autoptr (PienaJsonWriter) json = piena_json_writer_new_compact ();
  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  if (!put_members (self, json, error))
    return FALSE;
  piena_json_end (json);
  piena_json_put_string (self->json, "shapes", SHAPES_FILE);
  return piena_folder_add (self->folder, SHAPES_FILE, piena_json_writer_steal_bytes (json), error);
}
