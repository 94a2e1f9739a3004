/* A navigation mesh of convex polygons for each plane, and the links that lead through doors, from plane to
 * plane and through teleports. It joins the middles of cells exactly where the walk grid does, except that it
 * also keeps clear of collision shapes that lie between them. */
#pragma once

#include "export/bake/planes.h"

/* Cells between the mesh and the barriers along cells' edges: a body with a smaller radius never touches
 * them. */
#define PIENA_NAVIGATION_MARGIN 0.25

/* Each polygon is a rectangle of the lattice, with a vertex wherever a neighbour has one. So two polygons are
 * joined exactly where they share two vertices in a row. */
typedef struct
{
  GArray *vertices;    /* PienaSpot */
  GPtrArray *polygons; /* a GArray of guint for each: positions in `vertices`, clockwise on the screen */
} PienaNavigationMesh;

typedef enum
{
  PIENA_NAVIGATION_STEP,     /* between neighbouring cells, both ways: to another plane, or through a door */
  PIENA_NAVIGATION_TELEPORT, /* one way */
} PienaNavigationLinkType;

/* It joins the middles of two cells. */
typedef struct
{
  PienaNavigationLinkType type;
  PienaCell from, to;
  int from_plane, to_plane;
  guint object; /* the id of the teleport, or of the door that must not be locked; or 0 */
} PienaNavigationLink;

typedef struct
{
  GArray *meshes; /* a PienaNavigationMesh for each plane */
  GArray *links;  /* PienaNavigationLink */
} PienaNavigation;

/* Bakes the navigation on the @planes of @baked. It fails only by being cancelled. */
PienaNavigation *piena_navigation_new (const PienaBakedMap *baked, const PienaPlanes *planes,
                                       PienaProgress *progress, GError **error);

/* Frees the meshes and links. */
void piena_navigation_free (PienaNavigation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaNavigation, piena_navigation_free)
