/* A map's open conflicts, as the places that a user settles one at a time. */
#pragma once

#include "edit/history/history.h"

typedef struct
{
  GArray *cells;  /* PienaConflict */
  GArray *fields; /* PienaFieldConflict */
  GArray *marks;  /* PienaChangeMark */
} PienaConflictSite;

/* Lists a PienaConflictSite for each patch of touching cells on one layer, and for each field. Free the
 * array.
 */
GPtrArray *piena_map_list_conflict_sites (PienaMap *map);

/* Makes one site, without marks, of the conflicts of @sites that lie on the cells of @region or are about one
 * of the objects in @ids. With both NULL, it has them all. */
PienaConflictSite *piena_conflict_sites_join (const GPtrArray *sites, const PienaCells *region,
                                              const GArray *ids);

/* Frees the site. */
void piena_conflict_site_free (PienaConflictSite *site);

/* Settles the conflicts of @site as piena_edit_settle_fields() does, its cells included. */
gboolean piena_edit_settle_site (PienaHistory *history, const PienaConflictSite *site, gboolean takes_theirs,
                                 GFile *file, GError **error);

/* Returns a sentence that says what both sides did at a @site that was listed. Free it. */
char *piena_conflict_site_describe (const PienaConflictSite *site, PienaMap *map);

/* Returns a few words for what our side has at @site, or with @is_theirs the other. Free it. */
char *piena_conflict_site_describe_side (const PienaConflictSite *site, gboolean is_theirs, PienaMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaConflictSite, piena_conflict_site_free)
