#include "tables/instance-table.h"

#include "tables/filter.h"

#include <math.h>
#include <string.h>

/* The rows of one map. */
typedef struct
{
  PienaTableMap *map;
  char *sort_text;
  GPtrArray *rows; /* PienaInstance, in file order */
} Part;

struct _PienaInstanceTable
{
  GObject parent_instance;
  PienaDefinitions *definitions;
  char *class_name;
  GFile *base;
  GPtrArray *columns;
  GPtrArray *parts;
  GHashTable *belongs;      /* for the name of a class, whether its objects are rows */
  GHashTable *inheritances; /* a set of PienaInheritance */
  GArray *filter;
  const PienaColumn *sorted_by;
  gboolean descending;
  GPtrArray *shown;
};

static GType
get_item_type (GListModel *list)
{
  return PIENA_TYPE_INSTANCE;
}

static guint
get_n_items (GListModel *list)
{
  return PIENA_INSTANCE_TABLE (list)->shown->len;
}

static gpointer
get_item (GListModel *list, guint position)
{
  return position < get_n_items (list) ? g_object_ref (PIENA_INSTANCE_TABLE (list)->shown->pdata[position])
                                       : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaInstanceTable, piena_instance_table, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
free_part (gpointer data)
{
  Part *part = data;

  g_ptr_array_unref (part->rows);
  piena_table_map_unref (part->map);
  g_free (part->sort_text);
  g_free (part);
}

static guint
hash_inheritance (gconstpointer data)
{
  const PienaInheritance *inheritance = data;

  return g_str_hash (inheritance->class_name) ^ g_direct_hash (inheritance->element);
}

static gboolean
are_same_inheritance (gconstpointer first, gconstpointer second)
{
  const PienaInheritance *a = first, *b = second;

  return a->element == b->element && g_str_equal (a->class_name, b->class_name);
}

static void
piena_instance_table_finalize (GObject *object)
{
  PienaInstanceTable *self = PIENA_INSTANCE_TABLE (object);

  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->parts);
  g_array_unref (self->filter);
  g_hash_table_unref (self->inheritances);
  g_hash_table_unref (self->belongs);
  g_ptr_array_unref (self->columns);
  piena_definitions_unref (self->definitions);
  g_clear_object (&self->base);
  g_free (self->class_name);
  G_OBJECT_CLASS (piena_instance_table_parent_class)->finalize (object);
}

static void
piena_instance_table_class_init (PienaInstanceTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_instance_table_finalize;
  g_signal_new ("changed", PIENA_TYPE_INSTANCE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_instance_table_init (PienaInstanceTable *self)
{
  self->parts = g_ptr_array_new_with_free_func (free_part);
  self->shown = g_ptr_array_new_with_free_func (g_object_unref);
  self->belongs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->inheritances = g_hash_table_new_full (hash_inheritance, are_same_inheritance,
                                              (GDestroyNotify) piena_inheritance_unref, NULL);
}

PienaInstanceTable *
piena_instance_table_new (PienaDefinitions *definitions, const char *name, GFile *base,
                          gboolean with_map_column)
{
  PienaInstanceTable *self = g_object_new (PIENA_TYPE_INSTANCE_TABLE, NULL);

  self->definitions = piena_definitions_ref (definitions);
  self->class_name = g_strdup (name);
  self->base = base ? g_object_ref (base) : NULL;
  self->columns = piena_columns_new (definitions, name, with_map_column);
  self->filter = piena_row_filter_new ("", self->columns);
  return self;
}

const char *
piena_instance_table_get_class (PienaInstanceTable *self)
{
  return self->class_name;
}

const GPtrArray *
piena_instance_table_get_columns (PienaInstanceTable *self)
{
  return self->columns;
}

GFile *
piena_instance_table_get_base (PienaInstanceTable *self)
{
  return self->base;
}

/* What @object inherits, or NULL if it is no row of the table. */
static PienaInheritance *
find_inheritance (PienaInstanceTable *self, PienaMap *map, const PienaObject *object)
{
  PienaElement *element = piena_map_get_element (map, object->tile);
  const char *name = piena_object_get_class (object, element);
  gpointer belongs = NULL;

  if (name && !g_hash_table_lookup_extended (self->belongs, name, NULL, &belongs))
    {
      belongs = GINT_TO_POINTER (piena_definitions_is_a (self->definitions, name, self->class_name));
      g_hash_table_insert (self->belongs, g_strdup (name), belongs);
    }
  if (!belongs)
    return NULL;

  PienaInheritance key = { .class_name = (char *) name,
                           .element = element && element->properties ? element : NULL };
  PienaInheritance *found = g_hash_table_lookup (self->inheritances, &key);
  if (!found)
    g_hash_table_add (self->inheritances,
                      found = piena_inheritance_new (self->definitions, self->columns, name, key.element));
  return found;
}

static void
fill_part (PienaInstanceTable *self, Part *part, PienaMap *snapshot)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (snapshot), old = part->rows;
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (by_id, GUINT_TO_POINTER (((PienaInstance *) old->pdata[i])->object->id),
                         old->pdata[i]);
  g_set_object (&part->map->snapshot, snapshot);
  part->rows = g_ptr_array_new_full (old->len, g_object_unref);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];
          PienaInheritance *inheritance = find_inheritance (self, snapshot, object);

          if (!inheritance)
            continue;

          PienaInstance *row = g_hash_table_lookup (by_id, GUINT_TO_POINTER (object->id));
          row = row ? g_object_ref (row) : piena_instance_new (part->map);
          piena_instance_set (row, object, inheritance);
          g_ptr_array_add (part->rows, row);
        }
    }
}

static Part *
add_part (PienaInstanceTable *self, GFile *file)
{
  Part *part = g_new0 (Part, 1);
  guint at = self->parts->len;

  part->map = piena_table_map_new (file, self->base, self->definitions);
  part->sort_text = g_utf8_collate_key_for_filename (part->map->path, -1);
  part->rows = g_ptr_array_new ();
  while (at > 0 && strcmp (((Part *) self->parts->pdata[at - 1])->sort_text, part->sort_text) > 0)
    at--;
  g_ptr_array_insert (self->parts, (int) at, part);
  return part;
}

static gboolean
is_part_of (gconstpointer part, gconstpointer file)
{
  GFile *own = ((const Part *) part)->map->file;

  return own && file ? g_file_equal (own, (GFile *) file) : own == file;
}

void
piena_instance_table_set_map (PienaInstanceTable *self, GFile *file, PienaMap *snapshot)
{
  guint at;
  gboolean is_known = g_ptr_array_find_with_equal_func (self->parts, file, is_part_of, &at);

  if (snapshot)
    fill_part (self, is_known ? self->parts->pdata[at] : add_part (self, file), snapshot);
  else if (is_known)
    g_ptr_array_remove_index (self->parts, at);
}

void
piena_instance_table_set_filter (PienaInstanceTable *self, const char *text)
{
  g_array_unref (self->filter);
  self->filter = piena_row_filter_new (text, self->columns);
}

void
piena_instance_table_set_order (PienaInstanceTable *self, const PienaColumn *column, gboolean descending)
{
  g_autoptr (GPtrArray) rows = piena_instance_table_list_all (self);

  for (guint i = 0; column != self->sorted_by && i < rows->len; i++)
    g_clear_pointer (&((PienaInstance *) rows->pdata[i])->sort_text, g_free);
  self->sorted_by = column;
  self->descending = descending;
}

/* Numbers come before texts, in which numbers sort by their value too. */
static void
note_sort_key (PienaInstance *row, const PienaColumn *column)
{
  if (piena_instance_get_number (row, column, &row->sort_number))
    {
      row->sort_text = g_strdup ("");
      return;
    }

  g_autofree char *label = piena_instance_dup_label (row, column, PIENA_DECIMAL_POINT);
  g_autofree char *folded = g_utf8_casefold (label, -1);
  row->sort_number = INFINITY;
  row->sort_text = g_utf8_collate_key_for_filename (folded, -1);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer descending)
{
  const PienaInstance *a = *(PienaInstance *const *) (descending ? second : first),
                      *b = *(PienaInstance *const *) (descending ? first : second);

  return a->sort_number != b->sort_number ? (a->sort_number < b->sort_number ? -1 : 1)
                                          : strcmp (a->sort_text, b->sort_text);
}

void
piena_instance_table_update (PienaInstanceTable *self)
{
  g_autoptr (GPtrArray) all = piena_instance_table_list_all (self), old = self->shown;
  GPtrArray *rows = g_ptr_array_new_full (all->len, g_object_unref);
  guint head = 0, tail = 0;

  for (guint i = 0; i < all->len; i++)
    {
      PienaInstance *row = all->pdata[i];

      if (!piena_row_filter_matches (self->filter, row, self->columns))
        continue;
      if (self->sorted_by && !row->sort_text)
        note_sort_key (row, self->sorted_by);
      g_ptr_array_add (rows, g_object_ref (row));
    }
  if (self->sorted_by)
    g_ptr_array_sort_with_data (rows, compare_rows, GINT_TO_POINTER (self->descending));

  guint common = MIN (rows->len, old->len);
  while (head < common && rows->pdata[head] == old->pdata[head])
    head++;
  while (head + tail < common && rows->pdata[rows->len - 1 - tail] == old->pdata[old->len - 1 - tail])
    tail++;
  self->shown = rows;
  if (head + tail < MAX (rows->len, old->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail, rows->len - head - tail);
  g_signal_emit_by_name (self, "changed");
}

const GPtrArray *
piena_instance_table_get_rows (PienaInstanceTable *self)
{
  return self->shown;
}

GPtrArray *
piena_instance_table_list_all (PienaInstanceTable *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < self->parts->len; i++)
    g_ptr_array_extend (rows, ((Part *) self->parts->pdata[i])->rows, NULL, NULL);
  return rows;
}
