#include "formats/tiled/mapping/type-names.h"

#include "formats/tiled-extra.h"
#include "model/values.h"

#define FLAGS_SUFFIX " (flags)"
#define SINGLE_SUFFIX " (one)"
#define ROWS_SUFFIX " (rows)"

enum
{
  USED_SINGLY = 1,
  USED_AS_FLAGS = 2,
};

struct _PienaTiledTypes
{
  const PienaDefinitions *definitions;
  GArray *enums;        /* PienaTiledEnum; NULL until it is needed */
  GHashTable *names[2]; /* by PienaEnum or PienaLookupTable: for one value, and for flags */
};

static void
clear_enum (gpointer data)
{
  g_free (((PienaTiledEnum *) data)->name);
  piena_enum_unref (((PienaTiledEnum *) data)->type);
}

PienaTiledTypes *
piena_tiled_types_new (const PienaDefinitions *definitions)
{
  return g_memdup2 (&(PienaTiledTypes){ .definitions = definitions }, sizeof (PienaTiledTypes));
}

void
piena_tiled_types_free (PienaTiledTypes *self)
{
  g_clear_pointer (&self->enums, g_array_unref);
  g_clear_pointer (&self->names[0], g_hash_table_unref);
  g_clear_pointer (&self->names[1], g_hash_table_unref);
  g_free (self);
}

/* Gives what Tiled's project said of @type. FALSE if it does not come from there. */
static gboolean
get_stored_flags (const PienaEnum *type, gboolean *is_flags)
{
  g_autoptr (GVariant) extras =
      type->extra ? g_variant_lookup_value (type->extra, PIENA_EXTRA_TILED, G_VARIANT_TYPE_VARDICT) : NULL;

  *is_flags = FALSE;
  return extras && g_variant_lookup (extras, "valuesAsFlags", "b", is_flags);
}

/* Takes @type, which stands for @source. */
static void
add_enum (PienaTiledTypes *self, gconstpointer source, PienaEnum *type, const char *suffix, gboolean is_flags,
          gboolean is_derived)
{
  PienaTiledEnum shown = { g_strconcat (type->name, suffix, NULL), type, is_flags, is_derived };

  g_array_append_val (self->enums, shown);
  g_hash_table_insert (self->names[is_flags], (gpointer) source, shown.name);
}

/* An enum keeps its name for the way that Tiled has it in, since maps there depend on that. */
static void
add_forms (PienaTiledTypes *self, PienaEnum *type, guint uses, gboolean is_built_in)
{
  gboolean is_flags;

  if (!get_stored_flags (type, &is_flags))
    is_flags = uses == USED_AS_FLAGS && !is_built_in;
  add_enum (self, type, g_atomic_rc_box_acquire (type), "", is_flags, is_built_in);
  if (uses & (is_flags ? USED_SINGLY : USED_AS_FLAGS))
    add_enum (self, type, g_atomic_rc_box_acquire (type), is_flags ? SINGLE_SUFFIX : FLAGS_SUFFIX, !is_flags,
              TRUE);
}

static void
add_rows (PienaTiledTypes *self, const PienaLookupTable *table)
{
  int column = table->rows ? piena_lookup_table_get_id_column (table) : -1;
  guint count = column < 0 ? 0 : table->rows->len;
  g_autofree const char **ids = g_new0 (const char *, count + 1);

  for (guint i = 0; i < count; i++)
    ids[i] = ((char **) table->rows->pdata[i])[column];
  add_enum (self, table, piena_enum_new (table->name, ids), ROWS_SUFFIX, FALSE, TRUE);
}

static void
count_uses (const PienaDefinitions *definitions, const PienaClass *class, GHashTable *uses)
{
  for (guint i = 0; class && i < class->fields->len; i++)
    {
      const PienaClassField *field = class->fields->pdata[i];
      gpointer type = (gpointer) piena_class_field_find_enum (field, definitions);
      guint use = field->type == PIENA_VALUE_FLAGS ? USED_AS_FLAGS : USED_SINGLY;

      g_hash_table_insert (uses, type,
                           GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (uses, type)) | use));
    }
}

const GArray *
piena_tiled_types_list_enums (PienaTiledTypes *self)
{
  if (self->enums)
    return self->enums;

  const PienaDefinitions *definitions = self->definitions;
  const GPtrArray *built_in = piena_definitions_get_built_in ()->enums;
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);
  self->enums = g_array_new (FALSE, FALSE, sizeof (PienaTiledEnum));
  g_array_set_clear_func (self->enums, clear_enum);
  self->names[0] = g_hash_table_new (NULL, NULL);
  self->names[1] = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < definitions->classes->len; i++)
    {
      const PienaClass *class = definitions->classes->pdata[i];
      gboolean is_tileds = class->extra && g_variant_lookup (class->extra, PIENA_EXTRA_TILED, "*", NULL);

      count_uses (definitions, class, uses);
      if (class->extends || !is_tileds)
        count_uses (definitions,
                    piena_definitions_find_class (
                        NULL, piena_role_class (piena_definitions_get_role (definitions, class->name))),
                    uses);
    }
  for (guint i = 0; i < definitions->enums->len; i++)
    add_forms (self, definitions->enums->pdata[i],
               GPOINTER_TO_UINT (g_hash_table_lookup (uses, definitions->enums->pdata[i])), FALSE);
  for (guint i = 0; i < built_in->len; i++)
    if (g_hash_table_contains (uses, built_in->pdata[i]))
      add_forms (self, built_in->pdata[i], GPOINTER_TO_UINT (g_hash_table_lookup (uses, built_in->pdata[i])),
                 TRUE);
  for (guint i = 0; i < definitions->tables->len; i++)
    add_rows (self, definitions->tables->pdata[i]);
  return self->enums;
}

const char *
piena_tiled_types_get_name (PienaTiledTypes *self, const PienaClassField *field)
{
  gconstpointer source = field->type == PIENA_VALUE_ROW
                             ? (gconstpointer) piena_definitions_find_table (self->definitions, field->of)
                             : piena_class_field_find_enum (field, self->definitions);
  const PienaClass *class =
      field->type == PIENA_VALUE_CLASS ? piena_definitions_find_class (self->definitions, field->of) : NULL;

  if (!source)
    return class ? class->name : field->type == PIENA_VALUE_OBJECT ? NULL : field->of;
  piena_tiled_types_list_enums (self);
  return g_hash_table_lookup (self->names[field->type == PIENA_VALUE_FLAGS], source);
}

static PienaProperty *
rename_value (PienaTiledTypes *self, const PienaClassField *field, const PienaProperty *value,
              gboolean is_named)
{
  PienaProperty *copy = piena_property_copy (value);
  PienaClassField item = *field;

  if (value->type
      != (field->is_list ? PIENA_PROPERTY_LIST : piena_class_field_get_item_type (field, self->definitions)))
    return copy;

  const char *name = field->is_list || field->type < PIENA_VALUE_ENUM || field->type == PIENA_VALUE_CELL
                         ? NULL
                         : piena_tiled_types_get_name (self, field);
  if (name && (is_named || g_strcmp0 (name, copy->type_name) == 0))
    {
      g_free (copy->type_name);
      copy->type_name = is_named ? g_strdup (name) : NULL;
    }
  if (!value->members)
    return copy;

  item.is_list = FALSE;
  piena_properties_unref (copy->members);
  copy->members = piena_properties_new ();
  for (guint i = 0; i < value->members->len; i++)
    {
      PienaProperty *member = value->members->pdata[i];
      const PienaClassField *inner =
          field->is_list ? &item : piena_definitions_find_field (self->definitions, field->of, member->name);

      g_ptr_array_add (copy->members,
                       inner ? rename_value (self, inner, member, is_named) : piena_property_ref (member));
    }
  return copy;
}

PienaProperty *
piena_tiled_types_name_value (PienaTiledTypes *self, const PienaClassField *field, const PienaProperty *value)
{
  return rename_value (self, field, value, TRUE);
}

PienaProperty *
piena_tiled_types_unname_value (PienaTiledTypes *self, const PienaClassField *field,
                                const PienaProperty *value)
{
  return rename_value (self, field, value, FALSE);
}

static char *
dup_without (const char *name, const char *suffix)
{
  return g_str_has_suffix (name, suffix) ? g_strndup (name, strlen (name) - strlen (suffix)) : NULL;
}

void
piena_tiled_set_field_type (PienaClassField *field, const PienaDefinitions *definitions, const char *name)
{
  const PienaEnum *type = piena_definitions_find_enum (definitions, name);
  gboolean is_flags = FALSE;

  if (type)
    get_stored_flags (type, &is_flags);
  field->type = is_flags ? PIENA_VALUE_FLAGS : PIENA_VALUE_ENUM;
  if (!type && (field->of = dup_without (name, ROWS_SUFFIX)))
    field->type = PIENA_VALUE_ROW;
  else if (!type && (field->of = dup_without (name, FLAGS_SUFFIX)))
    field->type = PIENA_VALUE_FLAGS;
  else
    field->of = (type ? NULL : dup_without (name, SINGLE_SUFFIX)) ?: g_strdup (name);
}

const char *
piena_tiled_get_property_type (const PienaProperty *property)
{
  return property->type == PIENA_PROPERTY_CELL ? "string" : piena_property_type_name (property->type);
}

char *
piena_tiled_dup_property_text (const PienaProperty *property, const PienaIo *io)
{
  if (property->type == PIENA_PROPERTY_COLOR && property->integer >= 0)
    return g_strdup_printf ("#%08x", (guint) property->integer);

  g_autofree char *path = property->file ? piena_io_relative (io, property->file) : NULL;
  if (property->type == PIENA_PROPERTY_FILE && path)
    return g_steal_pointer (&path);
  if (property->type == PIENA_PROPERTY_CELL && property->integer)
    return g_strdup_printf ("%s%s%d,%d", path ?: "", path ? "#" : "", property->cell.pie, property->cell.na);
  if (property->type == PIENA_PROPERTY_OBJECT && path)
    return g_strdup_printf ("%s#%" G_GINT64_FORMAT, path, property->integer);
  return g_strdup (property->text ?: "");
}
