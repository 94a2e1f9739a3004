#include "model/classes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Classes that hold each other would have defaults without end, or more than fit in memory. */
#define MAX_NESTED_CLASSES 16
#define MAX_NESTED_DEFAULTS 20000 /* for one object */

static PienaClassField *
add_field (PienaClass *class, const char *name, PienaValueType type, const char *of, const char *help)
{
  PienaClassField *field = piena_class_field_new (name, type);

  field->of = g_strdup (of);
  field->help = g_strdup (help);
  g_ptr_array_add (class->fields, field);
  return field;
}

static PienaClass *
add_class (PienaDefinitions *definitions, PienaRole role, const char *help)
{
  PienaClass *class = piena_class_new (piena_role_class (role));

  class->role = role;
  class->help = g_strdup (help);
  g_ptr_array_add (definitions->classes, class);
  return class;
}

static void
add_facing (PienaClass *class)
{
  add_field (class, PIENA_KEY_FACING, PIENA_VALUE_ENUM, "direction", N_ ("Where it looks at first"))
      ->initial = piena_property_new_string (PIENA_KEY_FACING, piena_direction_name (PIENA_DIRECTION_S));
}

static gpointer
make_built_in (gpointer unused)
{
  PienaDefinitions *definitions = piena_definitions_copy (NULL);
  const char *directions[PIENA_N_DIRECTIONS + 1] = { NULL }, *behaviors[PIENA_BEHAVIOR_ROUTE + 2] = { NULL };

  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    directions[i] = piena_direction_name (i);
  for (int i = 0; i <= PIENA_BEHAVIOR_ROUTE; i++)
    behaviors[i] = piena_behavior_name (i);
  g_ptr_array_add (definitions->enums, piena_enum_new ("direction", directions));
  g_ptr_array_add (definitions->enums, piena_enum_new ("behavior", behaviors));
  add_facing (add_class (definitions, PIENA_ROLE_SPAWN, N_ ("Where the player starts")));

  PienaClass *npc = add_class (definitions, PIENA_ROLE_NPC, N_ ("A character that moves by itself"));
  add_field (npc, PIENA_KEY_BEHAVIOR, PIENA_VALUE_ENUM, "behavior", N_ ("What it does by itself"));

  PienaClassField *radius =
      add_field (npc, PIENA_KEY_RADIUS, PIENA_VALUE_INT, NULL, N_ ("How many cells it wanders"));
  radius->min = 1;
  radius->max = PIENA_MAX_RADIUS;
  radius->initial = piena_property_new (PIENA_KEY_RADIUS, PIENA_PROPERTY_INT);
  radius->initial->integer = PIENA_DEFAULT_RADIUS;
  add_field (npc, PIENA_KEY_ROUTE, PIENA_VALUE_OBJECT, NULL, N_ ("The line or polygon that it follows"));
  add_facing (npc);

  PienaClass *teleport = add_class (definitions, PIENA_ROLE_TELEPORT, N_ ("Sends the player elsewhere"));
  add_field (teleport, PIENA_KEY_MAP, PIENA_VALUE_FILE, NULL, N_ ("The map to arrive in, if it is another"));
  add_field (teleport, PIENA_KEY_TARGET, PIENA_VALUE_OBJECT, NULL, N_ ("Where to arrive"));

  PienaClass *door =
      add_class (definitions, PIENA_ROLE_DOOR, N_ ("Opens for the player, unless it is locked"));
  add_field (door, PIENA_KEY_LOCKED, PIENA_VALUE_BOOL, NULL,
             N_ ("It stays shut until a lever or an event opens it"));
  add_field (door, PIENA_KEY_OPENED_BY, PIENA_VALUE_TEXT, NULL,
             N_ ("The event that opens it; it is locked until then"));

  PienaClass *lever = add_class (definitions, PIENA_ROLE_LEVER, N_ ("Opens a door"));
  add_field (lever, PIENA_KEY_OPENS, PIENA_VALUE_OBJECT, NULL,
             N_ ("The door that it opens, which is locked until then"));
  return definitions;
}

const PienaDefinitions *
piena_definitions_get_built_in (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make_built_in, NULL);
}

/* Classes, enums, tables and fields all begin with their name. One that is spelled exactly so comes first. */
static gpointer
find_named (const GPtrArray *items, const char *name)
{
  gpointer found = NULL;

  for (guint i = 0; name && i < items->len; i++)
    {
      const char *own = *(const char **) items->pdata[i];

      if (g_str_equal (own, name))
        return items->pdata[i];
      if (!found && g_ascii_strcasecmp (own, name) == 0)
        found = items->pdata[i];
    }
  return found;
}

const PienaClass *
piena_definitions_find_class (const PienaDefinitions *definitions, const char *name)
{
  return (definitions ? find_named (definitions->classes, name) : NULL)
             ?: find_named (piena_definitions_get_built_in ()->classes, name);
}

const PienaEnum *
piena_definitions_find_enum (const PienaDefinitions *definitions, const char *name)
{
  const PienaEnum *own = definitions ? find_named (definitions->enums, name) : NULL;
  const PienaEnum *built_in = find_named (piena_definitions_get_built_in ()->enums, name);

  /* A project's "Direction" is not what an NPC's "facing" holds. */
  return own && built_in && !g_str_equal (own->name, name) ? built_in : own ?: built_in;
}

const PienaLookupTable *
piena_definitions_find_table (const PienaDefinitions *definitions, const char *name)
{
  return definitions ? find_named (definitions->tables, name) : NULL;
}

const PienaClass *
piena_definitions_find_base (const PienaDefinitions *definitions, const PienaClass *class)
{
  const PienaClass *base = piena_definitions_find_class (definitions, class->extends);
  const PienaClass *namesake = class->role ? NULL : piena_definitions_find_class (NULL, class->name);

  return !base || base == class ? namesake ?: base : base;
}

GPtrArray *
piena_definitions_list_lineage (const PienaDefinitions *definitions, const char *name)
{
  GPtrArray *lineage = g_ptr_array_new ();
  const PienaClass *built_in = NULL;

  for (const PienaClass *class = piena_definitions_find_class (definitions, name);
       class && lineage->len < PIENA_MAX_LINEAGE && !g_ptr_array_find (lineage, class, NULL);
       class = piena_definitions_find_base (definitions, class))
    {
      g_ptr_array_add (lineage, (gpointer) class);
      built_in = built_in ?: piena_definitions_find_class (NULL, class->name);
    }

  /* A class that adds to a built-in one stays one of those, whatever else it extends. */
  if (built_in && !g_ptr_array_find (lineage, built_in, NULL))
    g_ptr_array_add (lineage, (gpointer) built_in);
  return lineage;
}

gboolean
piena_definitions_is_a (const PienaDefinitions *definitions, const char *name, const char *base)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);

  return name && base && (g_ascii_strcasecmp (name, base) == 0 || find_named (lineage, base));
}

PienaRole
piena_definitions_get_role (const PienaDefinitions *definitions, const char *name)
{
  if (!definitions || !name)
    return piena_class_get_role (name);

  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);
  return lineage->len ? ((PienaClass *) lineage->pdata[lineage->len - 1])->role : PIENA_ROLE_NONE;
}

guint32
piena_definitions_get_colour (const PienaDefinitions *definitions, const char *name)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);

  for (guint i = 0; i < lineage->len; i++)
    if (((PienaClass *) lineage->pdata[i])->colour)
      return ((PienaClass *) lineage->pdata[i])->colour;
  return 0;
}

static gboolean
have_same_name (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const PienaClassField *) a)->name, ((const PienaClassField *) b)->name);
}

static GPtrArray *
list_fields (const PienaDefinitions *definitions, const char *name, gboolean with_built_in)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);
  GPtrArray *fields = g_ptr_array_new ();

  for (guint i = lineage->len; i-- > 0;)
    {
      const PienaClass *class = lineage->pdata[i];
      guint at;

      for (guint j = 0; j < class->fields->len && (with_built_in || !class->role); j++)
        if (g_ptr_array_find_with_equal_func (fields, class->fields->pdata[j], have_same_name, &at))
          fields->pdata[at] = class->fields->pdata[j];
        else
          g_ptr_array_add (fields, class->fields->pdata[j]);
    }
  return fields;
}

GPtrArray *
piena_definitions_list_fields (const PienaDefinitions *definitions, const char *name)
{
  return list_fields (definitions, name, TRUE);
}

const PienaClassField *
piena_definitions_find_field (const PienaDefinitions *definitions, const char *name, const char *field_name)
{
  g_autoptr (GPtrArray) lineage = piena_definitions_list_lineage (definitions, name);

  for (guint i = 0; i < lineage->len; i++)
    {
      const GPtrArray *fields = ((PienaClass *) lineage->pdata[i])->fields;

      for (guint j = fields->len; j-- > 0;)
        if (g_str_equal (((PienaClassField *) fields->pdata[j])->name, field_name))
          return fields->pdata[j];
    }
  return NULL;
}

const PienaEnum *
piena_class_field_find_enum (const PienaClassField *field, const PienaDefinitions *definitions)
{
  return field->type == PIENA_VALUE_ENUM || field->type == PIENA_VALUE_FLAGS
             ? piena_definitions_find_enum (definitions, field->of)
             : NULL;
}

gboolean
piena_property_get_own_field (const PienaProperty *value, const PienaDefinitions *definitions,
                              PienaClassField *field)
{
  if (!value->type_name || !definitions)
    return FALSE;
  *field = (PienaClassField){
    .name = value->name, .type = PIENA_VALUE_CLASS, .of = value->type_name, .min = -INFINITY, .max = INFINITY
  };
  if (value->type == PIENA_PROPERTY_CLASS)
    return piena_definitions_find_class (definitions, value->type_name) != NULL;

  /* Only a field says whether an enum holds flags, so without one it may. */
  field->type = PIENA_VALUE_FLAGS;
  return find_named (definitions->enums, value->type_name)
         && value->type == piena_class_field_get_item_type (field, definitions);
}

PienaPropertyType
piena_class_field_get_item_type (const PienaClassField *field, const PienaDefinitions *definitions)
{
  static const PienaPropertyType types[PIENA_VALUE_CLASS + 1] = {
    [PIENA_VALUE_INT] = PIENA_PROPERTY_INT,       [PIENA_VALUE_FLOAT] = PIENA_PROPERTY_FLOAT,
    [PIENA_VALUE_BOOL] = PIENA_PROPERTY_BOOL,     [PIENA_VALUE_COLOR] = PIENA_PROPERTY_COLOR,
    [PIENA_VALUE_FILE] = PIENA_PROPERTY_FILE,     [PIENA_VALUE_CELL] = PIENA_PROPERTY_CELL,
    [PIENA_VALUE_OBJECT] = PIENA_PROPERTY_OBJECT, [PIENA_VALUE_CLASS] = PIENA_PROPERTY_CLASS,
  };
  const PienaEnum *type = piena_class_field_find_enum (field, definitions);

  return type && type->stores_numbers ? PIENA_PROPERTY_INT : types[field->type];
}

PienaProperty *
piena_class_field_dup_default (const PienaClassField *field, const PienaDefinitions *definitions)
{
  const PienaEnum *type = piena_class_field_find_enum (field, definitions);
  PienaProperty *value;

  if (field->initial)
    value = piena_property_copy (field->initial);
  else if (field->is_list)
    value = piena_property_new (NULL, PIENA_PROPERTY_LIST);
  else if (field->type == PIENA_VALUE_ENUM && type && !type->stores_numbers && type->values[0])
    value = piena_property_new_string (NULL, type->values[0]);
  else
    {
      value = piena_property_new (NULL, piena_class_field_get_item_type (field, definitions));
      if (field->type == PIENA_VALUE_INT)
        value->integer = (gint64) CLAMP (CLAMP (0, ceil (field->min), floor (field->max)), -0x1p62, 0x1p62);
      else if (field->type == PIENA_VALUE_FLOAT)
        value->number = CLAMP (0, field->min, field->max);
    }
  g_free (value->name);
  value->name = g_strdup (field->name);
  return value;
}

/* Gives @values, which nothing shares, the properties of @over, member by member where both have a class. */
static void
lay_over (PienaProperties *values, const PienaProperties *over)
{
  guint count = values->len;

  for (guint i = 0; i < piena_properties_count (over); i++)
    {
      PienaProperty *property = over->pdata[i], *under = NULL;
      guint at = 0;

      while (at < count && !g_str_equal (((PienaProperty *) values->pdata[at])->name, property->name))
        at++;
      if (at == count)
        {
          g_ptr_array_add (values, piena_property_ref (property));
          continue;
        }
      under = values->pdata[at];
      if (under->members && under->type == PIENA_PROPERTY_CLASS && property->type == PIENA_PROPERTY_CLASS)
        {
          PienaProperty *merged = piena_property_copy (property);

          piena_properties_unref (merged->members);
          merged->members = piena_properties_new ();
          lay_over (merged->members, under->members);
          lay_over (merged->members, property->members);
          values->pdata[at] = merged;
        }
      else
        values->pdata[at] = piena_property_ref (property);
      piena_property_unref (under);
    }
}

typedef struct
{
  const PienaDefinitions *definitions;
  const PienaClass
      *open[MAX_NESTED_CLASSES]; /* the nested classes that are being completed, outermost first */
  guint depth, n_defaults;
} Resolver;

static PienaProperties *resolve (Resolver *resolver, const char *name, const PienaProperties *own,
                                 const PienaProperties *inherited);

/* A class within itself gets its defaults only where a value is given for it. */
static gboolean
enter_class (Resolver *resolver, const PienaClass *class, gboolean is_given)
{
  for (guint i = 0; i < resolver->depth && !is_given; i++)
    if (resolver->open[i] == class)
      return FALSE;
  if (resolver->depth == MAX_NESTED_CLASSES || resolver->n_defaults > MAX_NESTED_DEFAULTS)
    return FALSE;
  resolver->open[resolver->depth++] = class;
  return TRUE;
}

static PienaProperty *
complete (Resolver *resolver, const PienaClassField *field, const PienaProperty *value, gboolean is_item)
{
  PienaProperty *copy = piena_property_copy (value);

  if (value->type == PIENA_PROPERTY_INT && field->type == PIENA_VALUE_FLOAT)
    {
      copy->type = PIENA_PROPERTY_FLOAT;
      copy->number = (double) value->integer;
      copy->integer = 0;
    }
  else if (value->type == PIENA_PROPERTY_FLOAT && field->type == PIENA_VALUE_INT
           && value->number == floor (value->number) && fabs (value->number) < 0x1p63)
    {
      copy->type = PIENA_PROPERTY_INT;
      copy->integer = (gint64) value->number;
      copy->number = 0;
    }
  else if (value->type == PIENA_PROPERTY_CLASS && field->type == PIENA_VALUE_CLASS
           && enter_class (resolver, piena_definitions_find_class (resolver->definitions, field->of),
                           is_item || value->members))
    {
      piena_properties_unref (copy->members);
      copy->members = resolve (resolver, field->of, value->members, NULL);
      resolver->depth--;
    }
  else if (value->type == PIENA_PROPERTY_LIST && value->members)
    {
      piena_properties_unref (copy->members);
      copy->members = piena_properties_new ();
      for (guint i = 0; i < value->members->len; i++)
        g_ptr_array_add (copy->members, complete (resolver, field, value->members->pdata[i], TRUE));
    }
  return copy;
}

static PienaProperties *
resolve (Resolver *resolver, const char *name, const PienaProperties *own, const PienaProperties *inherited)
{
  g_autoptr (GPtrArray) fields = list_fields (resolver->definitions, name, FALSE);
  g_autoptr (PienaProperties) values = piena_properties_new ();

  for (guint i = 0; i < fields->len; i++)
    if (!((PienaClassField *) fields->pdata[i])->is_required)
      g_ptr_array_add (values, piena_class_field_dup_default (fields->pdata[i], resolver->definitions));
  resolver->n_defaults += values->len + 1;
  lay_over (values, inherited);
  lay_over (values, own);
  for (guint i = 0; i < fields->len; i++)
    {
      const PienaClassField *field = fields->pdata[i];
      gboolean may_change = field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT
                            || field->type == PIENA_VALUE_CLASS;
      PienaProperty *value = may_change ? piena_properties_find (values, field->name) : NULL;
      guint at;

      if (value && !(value->type == PIENA_PROPERTY_INT && field->type == PIENA_VALUE_INT)
          && g_ptr_array_find (values, value, &at))
        {
          values->pdata[at] = complete (resolver, field, value, FALSE);
          piena_property_unref (value);
        }
    }
  for (guint i = 0; i < values->len; i++)
    {
      PienaProperty *value = values->pdata[i];
      PienaClassField field;

      if (value->type == PIENA_PROPERTY_CLASS
          && piena_property_get_own_field (value, resolver->definitions, &field)
          && !piena_definitions_find_field (resolver->definitions, name, value->name))
        {
          values->pdata[i] = complete (resolver, &field, value, TRUE);
          piena_property_unref (value);
        }
    }
  return values->len ? g_steal_pointer (&values) : NULL;
}

PienaProperty *
piena_class_field_complete (const PienaClassField *field, const PienaDefinitions *definitions,
                            const PienaProperty *value)
{
  return complete (&(Resolver){ .definitions = definitions }, field, value, FALSE);
}

PienaProperties *
piena_definitions_resolve (const PienaDefinitions *definitions, const char *name, const PienaProperties *own,
                           const PienaProperties *inherited)
{
  return resolve (&(Resolver){ .definitions = definitions }, name, own, inherited);
}

const char *
piena_object_get_class (const PienaObject *object, const PienaElement *element)
{
  return object->class_name && *object->class_name ? object->class_name
         : element                                 ? element->class_name
                                                   : NULL;
}

PienaRole
piena_object_find_role (const PienaObject *object, const PienaElement *element,
                        const PienaDefinitions *definitions)
{
  return object->own_class
             ? PIENA_ROLE_NONE
             : piena_definitions_get_role (definitions, piena_object_get_class (object, element));
}

static gboolean
holds_class (const PienaProperties *properties)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    if (((PienaProperty *) properties->pdata[i])->type == PIENA_PROPERTY_CLASS)
      return TRUE;
  return FALSE;
}

PienaObject *
piena_object_resolve (const PienaObject *object, const PienaElement *element,
                      const PienaDefinitions *definitions)
{
  const char *name = piena_object_get_class (object, element);

  if (!(definitions && (name || holds_class (object->properties)))
      && !(element && (element->class_name || element->properties)))
    return piena_object_ref ((PienaObject *) object);

  PienaObject *copy = piena_object_copy (object);
  g_free (copy->class_name);
  copy->class_name = g_strdup (name);
  copy->role = piena_object_find_role (object, element, definitions);
  piena_properties_unref (copy->properties);
  copy->properties =
      piena_definitions_resolve (definitions, name, object->properties, element ? element->properties : NULL);
  return copy;
}
