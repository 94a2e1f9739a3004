#include "export/godot/values.h"

#include "export/bake/entity.h"
#include "formats/json/writer.h"
#include "model/lookup-rows.h"
#include "model/region-layers.h"

static void append_value (const PienaGodotWriter *self, GString *text, const PienaProperty *property);

static void
append_key (GString *text, const char *key, guint position)
{
  piena_godot_append_string (g_string_append (text, position ? ", " : ""), key);
  g_string_append (text, ": ");
}

static void
append_members (const PienaGodotWriter *self, GString *text, const PienaProperties *members, gboolean is_list)
{
  g_string_append_c (text, is_list ? '[' : '{');
  for (guint i = 0; i < piena_properties_count (members); i++)
    {
      const PienaProperty *member = members->pdata[i];

      if (is_list)
        g_string_append (text, i ? ", " : "");
      else
        append_key (text, member->name, i);
      append_value (self, text, member);
    }
  g_string_append_c (text, is_list ? ']' : '}');
}

static void
append_file (const PienaGodotWriter *self, GString *text, GFile *file)
{
  const PienaGodotMap *map = piena_godot_maps_find (self->maps, file);
  g_autofree char *name = map || !file ? NULL : piena_map_names_dup_name (self->baked->map_names, file);

  piena_godot_append_string (text, map ? map->name : name ?: "");
}

/* One in another map comes with that map's name. */
static void
append_reference (const PienaGodotWriter *self, GString *text, const PienaProperty *property)
{
  gboolean is_cell = property->type == PIENA_PROPERTY_CELL;

  if (property->file)
    {
      append_file (self, g_string_append (text, "{\"map\": "), property->file);
      append_key (text, is_cell ? "cell" : "id", 1);
    }
  if (!is_cell)
    piena_append_int (text, property->integer);
  else if (property->integer)
    piena_godot_append_cell (text, property->cell);
  else
    g_string_append (text, "null");
  g_string_append (text, property->file ? "}" : "");
}

static void
append_value (const PienaGodotWriter *self, GString *text, const PienaProperty *property)
{
  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      piena_godot_append_string (text, property->text);
      break;
    case PIENA_PROPERTY_INT:
      piena_append_int (text, property->integer);
      break;
    case PIENA_PROPERTY_FLOAT:
      piena_godot_append_float (text, property->number);
      break;
    case PIENA_PROPERTY_BOOL:
      g_string_append (text, property->integer ? "true" : "false");
      break;
    case PIENA_PROPERTY_COLOR:
      if (property->integer < 0)
        g_string_append (text, "null");
      else
        piena_godot_append_colour (text, (guint32) property->integer);
      break;
    case PIENA_PROPERTY_FILE:
      append_file (self, text, property->file);
      break;
    case PIENA_PROPERTY_OBJECT:
    case PIENA_PROPERTY_CELL:
      append_reference (self, text, property);
      break;
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      append_members (self, text, property->members, property->type == PIENA_PROPERTY_LIST);
      break;
    }
}

void
piena_godot_put_properties (const PienaGodotWriter *self, GString *text, const char *key,
                            const char *class_name, const PienaProperties *properties)
{
  g_autoptr (PienaProperties) values = piena_bake_properties (self->baked, class_name, properties);

  if (piena_properties_count (values) == 0)
    return;
  g_string_append_printf (text, "%s = ", key);
  append_members (self, text, values, FALSE);
  g_string_append_c (text, '\n');
}

void
piena_godot_put_classes (PienaGodotWriter *self, const char *class_name)
{
  if (!class_name)
    return;

  g_autoptr (GPtrArray) lineage =
      piena_definitions_list_lineage (piena_map_get_definitions (self->baked->map), class_name);
  g_string_append (self->nodes, "classes = PackedStringArray(");
  for (guint i = 0; i < MAX (lineage->len, 1); i++)
    piena_godot_append_string (g_string_append (self->nodes, i ? ", " : ""),
                               lineage->len ? ((const PienaClass *) lineage->pdata[i])->name : class_name);
  g_string_append (self->nodes, ")\n");
}

static void
append_rows (GString *text, const PienaLookupTable *table)
{
  int id_column = piena_lookup_table_get_id_column (table);

  g_string_append_c (text, '{');
  for (guint i = 0; id_column >= 0 && table->rows && i < table->rows->len; i++)
    {
      char **row = table->rows->pdata[i];

      append_key (text, row[id_column], i);
      g_string_append_c (text, '{');
      for (guint j = 0; table->columns[j]; j++)
        {
          append_key (text, table->columns[j], j);
          piena_godot_append_string (text, row[j]);
        }
      g_string_append_c (text, '}');
    }
  g_string_append_c (text, '}');
}

void
piena_godot_put_tables (PienaGodotWriter *self)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (self->baked->map);

  if (!definitions || definitions->tables->len == 0)
    return;
  g_string_append (self->nodes, "tables = {");
  for (guint i = 0; i < definitions->tables->len; i++)
    {
      const PienaLookupTable *table = definitions->tables->pdata[i];

      append_key (self->nodes, table->name, i);
      append_rows (self->nodes, table);
    }
  g_string_append (self->nodes, "}\n");
}

/* Its `cells` have a bit for each cell of its `area`. */
static void
append_region (GString *text, PienaLayer *layer)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  PienaArea area = piena_cells_get_area (piena_layer_get_cells (layer));
  gsize size = (gsize) area.n_pie * area.n_na / 8 + 1, at = 0;
  g_autofree guint8 *bits = g_malloc0 (size);

  PIENA_FOR_CELLS (cell, area)
    {
      bits[at / 8] |= (piena_cells_get (piena_layer_get_cells (layer), cell) != 0) << at % 8;
      at++;
    }

  g_autofree char *encoded = g_base64_encode (bits, size);
  piena_godot_append_string (g_string_append (text, "{\"name\": "), info->name);
  piena_godot_append_string (g_string_append (text, ", \"kind\": "), info->region.kind ?: "");
  piena_godot_append_float (g_string_append (text, ", \"cost\": "), info->region.cost);
  piena_godot_append_float (g_string_append (text, ", \"storey\": "), piena_layer_get_effect (layer).level);
  g_string_append_printf (
      text, ", \"number\": %d, \"area\": Rect2i(%d, %d, %d, %d), \"cells\": PackedByteArray(\"%s\")}",
      info->region.number, area.pie, area.na, area.n_pie, area.n_na, encoded);
}

void
piena_godot_put_regions (PienaGodotWriter *self)
{
  g_autoptr (GPtrArray) regions = piena_map_list_regions (self->baked->map);

  g_string_append (self->nodes, "regions = Array[Dictionary]([");
  for (guint i = 0; i < regions->len; i++)
    append_region (g_string_append (self->nodes, i ? ", " : ""), regions->pdata[regions->len - 1 - i]);
  g_string_append (self->nodes, "])\n");
}
