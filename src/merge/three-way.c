#include "merge/three-way.h"

#include "formats/native/record.h"
#include "merge/flat-map.h"
#include "merge/json-pairing.h"

typedef struct
{
  PienaTrail trail;
  guint max_depth;
  PienaMergeConflicts *conflicts;
  GString *out;
  PienaRowsText ours, theirs; /* the cells of the current rows that conflict */
} Merger;

static void merge_value (Merger *self, const char *name, const PienaTextSpan *values, const char *after);

/* The side whose value holds if at most one has changed it; PIENA_BASE if both have, differently. */
static PienaMergeSide
find_changed_side (const PienaTextSpan *values)
{
  if (piena_text_equal (values[PIENA_BASE], values[PIENA_THEIRS])
      || piena_text_equal (values[PIENA_OURS], values[PIENA_THEIRS]))
    return PIENA_OURS;
  return piena_text_equal (values[PIENA_BASE], values[PIENA_OURS]) ? PIENA_THEIRS : PIENA_BASE;
}

static gboolean
has_key (const Merger *self, guint position, const char *key)
{
  return position < self->trail.path->len && g_str_equal (self->trail.path->pdata[position], key);
}

/* Whether these rows are the cells of a layer or the elevation, whose conflicts the map keeps cell by cell.
 */
static gboolean
are_map_cells (const Merger *self)
{
  return has_key (self, 0, "elevation") || (has_key (self, 0, "layers") && has_key (self, 2, "rows"));
}

static void
add_cell_conflicts (Merger *self, PienaArea run, PienaTextSpan other)
{
  GString *out = self->conflicts->cells;

  other = other.start ? other : piena_text_of (".");
  PIENA_FOR_CELLS (cell, run)
    {
      piena_text_begin (out, NULL);
      g_string_append_c (out, '{');
      if (self->trail.path->len > 1)
        piena_text_put (out, "layer", piena_text_of (self->trail.path->pdata[1]));
      piena_text_begin (out, "at");
      g_string_append_printf (out, "[%d,%d],\"other\":\"%.*s\"}", cell.pie, cell.na,
                              (int) (other.end - other.start), other.start);
    }
  self->conflicts->n_cells += run.n_pie;
}

static PienaTextSpan
merge_run (PienaArea run, const PienaTextSpan *cells, gpointer data)
{
  Merger *self = data;
  PienaMergeSide side = find_changed_side (cells);

  if (side != PIENA_BASE)
    return cells[side];
  if (are_map_cells (self) && self->conflicts->n_cells + run.n_pie <= self->conflicts->max_cells)
    add_cell_conflicts (self, run, cells[PIENA_THEIRS]);
  else
    {
      piena_rows_text_add (&self->ours, run, cells[PIENA_OURS]);
      piena_rows_text_add (&self->theirs, run, cells[PIENA_THEIRS]);
    }
  return cells[PIENA_OURS];
}

static void
merge_rows (Merger *self, const PienaTextSpan *values)
{
  piena_rows_compare (values, PIENA_MAX_VERSIONS, merge_run, self, self->out);
  if (!self->ours.text)
    return;

  g_autofree char *ours = piena_rows_text_finish (&self->ours),
                  *theirs = piena_rows_text_finish (&self->theirs);
  piena_trail_add_change (&self->trail, piena_text_of (ours), piena_text_of (theirs), self->conflicts->fields)
      ->is_cells = TRUE;
}

static void
note_disputed_moves (Merger *self, const PienaJsonPairing *pairing, const GPtrArray *disputed)
{
  for (guint i = 0; i < disputed->len; i++)
    {
      const PienaJsonPair *pair = disputed->pdata[i];

      /* If they went to different layers, that is the conflict. */
      if (!piena_text_equal (piena_text_get (pair->values[PIENA_OURS], PIENA_IN),
                             piena_text_get (pair->values[PIENA_THEIRS], PIENA_IN)))
        continue;
      piena_trail_enter (&self->trail, pair->key, pair->values[PIENA_OURS]);
      piena_trail_add_move (&self->trail, piena_json_pairing_get_previous (pairing, pair, PIENA_OURS),
                            piena_json_pairing_get_previous (pairing, pair, PIENA_THEIRS),
                            self->conflicts->fields);
      piena_trail_leave (&self->trail);
    }
}

static void
merge_pairs (Merger *self, PienaJsonPairing *pairing)
{
  gboolean is_list = pairing->type == PIENA_PAIRED_ITEMS;
  g_autoptr (GPtrArray) disputed = g_ptr_array_new ();
  g_autoptr (GPtrArray) order = piena_json_pairing_merge_orders (pairing, disputed);

  g_string_append_c (self->out, is_list ? '[' : '{');
  for (guint i = 0; i < order->len; i++)
    {
      PienaJsonPair *pair = order->pdata[i];
      PienaTextSpan item = pair->values[pair->values[PIENA_OURS].start ? PIENA_OURS : PIENA_THEIRS];

      /* One side may use a picture that the other has dropped. Writing leaves out those that nobody uses. */
      if (self->trail.path->len == 0 && g_str_equal (pair->key, PIENA_EMBEDDED_IMAGES))
        pair->values[PIENA_BASE] = PIENA_ABSENT;
      piena_trail_enter (&self->trail, pair->key, is_list ? item : PIENA_ABSENT);
      merge_value (self, is_list ? NULL : pair->key, pair->values,
                   is_list ? piena_json_pairing_get_previous (pairing, pair, PIENA_THEIRS) : NULL);
      piena_trail_leave (&self->trail);
    }
  g_string_append_c (self->out, is_list ? ']' : '}');
  if (is_list)
    note_disputed_moves (self, pairing, disputed);
}

/* A list or a set of members that is left out is empty, and merges as such. A thing that one side removed
 * does not: an item, or a member with a type. */
static gboolean
can_look_inside (const Merger *self, const char *name, const PienaTextSpan *values)
{
  if (self->trail.path->len >= self->max_depth)
    return FALSE;
  if (values[PIENA_OURS].start && values[PIENA_THEIRS].start)
    return TRUE;
  return name && (g_str_equal (name, "properties") || !piena_text_get (values[PIENA_BASE], "type").start);
}

/* The values of an enum that maps store as numbers must keep their positions. */
static gboolean
is_numbered (const Merger *self)
{
  return has_key (self, 0, "enums") && has_key (self, 2, "values")
         && piena_text_get (g_array_index (self->trail.items, PienaTextSpan, 1), "stores_numbers").start;
}

static void
merge_value (Merger *self, const char *name, const PienaTextSpan *values, const char *after)
{
  PienaMergeSide side = find_changed_side (values);
  g_auto (PienaJsonPairing) pairing = { PIENA_PAIRED_WHOLE };

  if (side != PIENA_BASE)
    return piena_text_put (self->out, name, values[side]);
  if (can_look_inside (self, name, values) && !is_numbered (self))
    piena_json_pairing_init (&pairing, values, PIENA_MAX_VERSIONS, self->trail.path);
  if (pairing.type == PIENA_PAIRED_WHOLE)
    {
      PienaFieldChange *change = piena_trail_add_change (&self->trail, values[PIENA_OURS],
                                                         values[PIENA_THEIRS], self->conflicts->fields);

      change->after = g_strdup (values[PIENA_OURS].start ? NULL : after);
      return piena_text_put (self->out, name, values[PIENA_OURS]);
    }
  piena_text_begin (self->out, name);
  if (pairing.type == PIENA_PAIRED_ROWS)
    merge_rows (self, values);
  else
    merge_pairs (self, &pairing);
}

char *
piena_merge_values (const PienaTextSpan *versions, guint max_depth, PienaMergeConflicts *conflicts)
{
  /* Values are written into something that is open. */
  Merger self = {
    .trail = piena_trail_make (), .max_depth = max_depth, .conflicts = conflicts, .out = g_string_new ("[")
  };

  merge_value (&self, NULL, versions, NULL);
  piena_trail_clear (&self.trail);
  self.out->str[0] = ' ';
  return g_string_free (self.out, FALSE);
}
