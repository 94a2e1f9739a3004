#include "model/overrides.h"

#include "model/rings.h"
#include "model/values.h"

#include <math.h>

#define ROUNDING 1e-4 /* what a trip through a file of Tiled's may change */
#define NEAR(member) (fabs (a->member - b->member) < ROUNDING)
#define SAME_TEXT(member) (g_strcmp0 (a->member ?: "", b->member ?: "") == 0)

static gboolean
have_same_shape (const PienaObject *a, const PienaObject *b)
{
  guint count = a->points ? a->points->len : 0;

  if (count != (b->points ? b->points->len : 0))
    return FALSE;
  for (guint i = 0; i < count; i++)
    {
      PienaSpot first = g_array_index (a->points, PienaSpot, i),
                second = g_array_index (b->points, PienaSpot, i);

      if (fabs (first.pie - second.pie) >= ROUNDING || fabs (first.na - second.na) >= ROUNDING)
        return FALSE;
    }
  return a->figure == b->figure && a->upright == b->upright && NEAR (size.pie) && NEAR (size.na)
         && SAME_TEXT (text) && piena_rings_equal (a->mask.outline, b->mask.outline)
         && a->mask.half_through == b->mask.half_through && a->mask.blocks == b->mask.blocks;
}

PienaObjectMembers
piena_object_compare (const PienaObject *a, const PienaObject *b)
{
  PienaObjectMembers members = 0;

  for (int i = 0; i < PIENA_N_EVENTS; i++)
    members |= g_strcmp0 (a->events[i], b->events[i]) == 0 ? 0 : PIENA_OBJECT_EVENTS;
  members |= a->tile == b->tile ? 0 : PIENA_OBJECT_ELEMENT;
  members |= SAME_TEXT (class_name) && a->own_class == b->own_class ? 0 : PIENA_OBJECT_CLASS;
  members |= SAME_TEXT (name) ? 0 : PIENA_OBJECT_NAME;
  members |= NEAR (at.pie) && NEAR (at.na) ? 0 : PIENA_OBJECT_AT;
  members |= NEAR (z) ? 0 : PIENA_OBJECT_Z;
  members |= have_same_shape (a, b) ? 0 : PIENA_OBJECT_SHAPE;
  members |= NEAR (offset.x) && NEAR (offset.y) ? 0 : PIENA_OBJECT_OFFSET;
  members |= NEAR (scale.x) && NEAR (scale.y) ? 0 : PIENA_OBJECT_SCALE;
  members |= NEAR (rotation) ? 0 : PIENA_OBJECT_ROTATION;
  members |= NEAR (opacity) ? 0 : PIENA_OBJECT_OPACITY;
  members |= a->visible == b->visible ? 0 : PIENA_OBJECT_VISIBLE;
  members |= a->parent == b->parent ? 0 : PIENA_OBJECT_PARENT;
  members |= a->interactive == b->interactive ? 0 : PIENA_OBJECT_INTERACTIVE;
  members |= a->layer == b->layer ? 0 : PIENA_OBJECT_LAYER;
  if (a->extra && b->extra ? !g_variant_equal (a->extra, b->extra) : a->extra != b->extra)
    members |= PIENA_OBJECT_EXTRA;
  return members;
}

void
piena_object_copy_members (PienaObject *object, const PienaObject *source, PienaObjectMembers members)
{
  if (!members)
    return;

  /* The copy takes the old values away with it. */
  g_autoptr (PienaObject) copy = piena_object_copy (source);

#define TAKE(flag, member)                                                                                   \
  if (members & PIENA_OBJECT_##flag)                                                                         \
  PIENA_SWAP (object->member, copy->member)

  TAKE (ELEMENT, tile);
  TAKE (CLASS, class_name);
  TAKE (CLASS, own_class);
  TAKE (NAME, name);
  TAKE (AT, at);
  TAKE (Z, z);
  TAKE (SHAPE, figure);
  TAKE (SHAPE, upright);
  TAKE (SHAPE, size);
  TAKE (SHAPE, points);
  TAKE (SHAPE, text);
  TAKE (SHAPE, mask);
  TAKE (OFFSET, offset);
  TAKE (SCALE, scale);
  TAKE (ROTATION, rotation);
  TAKE (OPACITY, opacity);
  TAKE (VISIBLE, visible);
  TAKE (PARENT, parent);
  TAKE (INTERACTIVE, interactive);
  TAKE (LAYER, layer);
  TAKE (EXTRA, extra);
  for (int i = 0; i < PIENA_N_EVENTS; i++)
    TAKE (EVENTS, events[i]);
#undef TAKE
}

static gboolean
differ_in_property (const PienaObject *first, const PienaObject *second, const char *name)
{
  const PienaProperty *a = piena_properties_find (first->properties, name);
  const PienaProperty *b = piena_properties_find (second->properties, name);

  return a != b && (!a || !b || !piena_property_same_value (a, b));
}

gboolean
piena_part_overrides_property (const PienaObject *object, const char *name)
{
  return object->part && object->part->base && differ_in_property (object, object->part->base, name);
}

static const char *
get_property_name (const PienaObject *object, guint position)
{
  return position < piena_properties_count (object->properties)
             ? ((PienaProperty *) object->properties->pdata[position])->name
             : NULL;
}

gboolean
piena_part_is_overridden (const PienaObject *object)
{
  const PienaObject *base = object->part ? object->part->base : NULL;
  const char *name;

  for (guint i = 0; base && (name = get_property_name (object, i)); i++)
    if (differ_in_property (object, base, name))
      return TRUE;
  return base
         && (piena_object_compare (object, base)
             || piena_properties_count (object->properties) != piena_properties_count (base->properties));
}

/* Keeps what subtraction adds to 0.1 out of the file. */
static double
tidy (double number)
{
  return round (number * 1e9) / 1e9 + 0;
}

static GStrv
list_unset (const PienaObject *object, const PienaObject *base)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  const char *name;

  for (guint i = 0; (name = get_property_name (base, i)); i++)
    if (!piena_properties_find (object->properties, name))
      g_ptr_array_add (names, (gpointer) name);
  return names->len ? g_strdupv ((char **) names->pdata) : NULL;
}

/* An edit that leads back to the old base may still differ from the new one, as when an instance moves by
 * just as much as its part was moved. So what was edited counts as well as what was overridden. */
PienaOverride
piena_part_find_override (const PienaObject *object, const PienaObject *owner)
{
  const PienaPart *part = object->part;
  const PienaObject *base = part->base, *settled = part->settled ?: object;
  PienaObjectMembers edited = piena_object_compare (settled, object);
  PienaOverride override = {
    .key = part->key,
    .id = object->id == piena_part_get_usual_id (part->owner, part->key) ? 0 : object->id,
    .members = base ? edited | piena_object_compare (base, settled) : PIENA_OBJECT_ALL,
    .values = piena_object_new (),
    .unset = base ? list_unset (object, base) : NULL,
  };
  PienaSpot origin = part->settled && !(edited & PIENA_OBJECT_AT) ? part->origin : owner->at;
  double z = part->settled && !(edited & PIENA_OBJECT_Z) ? part->z : owner->z;
  const char *name;

  piena_object_copy_members (override.values, object, override.members);
  if (override.members & PIENA_OBJECT_AT)
    override.values->at = PIENA_SPOT (tidy (object->at.pie - origin.pie), tidy (object->at.na - origin.na));
  if (override.members & PIENA_OBJECT_Z)
    override.values->z = tidy (object->z - z);
  for (guint i = 0; (name = get_property_name (object, i)); i++)
    if (!base || differ_in_property (object, settled, name) || differ_in_property (settled, base, name))
      piena_properties_set (&override.values->properties, name,
                            piena_property_ref (object->properties->pdata[i]));
  return override;
}

PienaObject *
piena_override_apply (const PienaOverride *override, const PienaObject *base, PienaSpot origin, double z)
{
  PienaObject *object = piena_object_copy (base);
  const double reach = PIENA_MAX_COORDINATE - 1;
  const char *name;

  if (!override)
    return object;
  for (guint i = 0; override->unset && override->unset[i]; i++)
    piena_properties_set (&object->properties, override->unset[i], NULL);
  if (!override->values)
    return object;

  g_autoptr (PienaObject) values = piena_object_copy (override->values);
  values->at = PIENA_SPOT (CLAMP (values->at.pie + origin.pie, -reach, reach),
                           CLAMP (values->at.na + origin.na, -reach, reach));
  values->z = CLAMP (values->z + z, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
  piena_object_copy_members (object, values, override->members & piena_object_compare (values, base));
  for (guint i = 0; (name = get_property_name (values, i)); i++)
    if (differ_in_property (values, object, name))
      piena_properties_set (&object->properties, name, piena_property_ref (values->properties->pdata[i]));
  return object;
}

gboolean
piena_override_is_empty (const PienaOverride *override)
{
  return !override->id && !override->removed && !override->members && !override->unset
         && (!override->values || !get_property_name (override->values, 0));
}

PienaObject *
piena_part_keep_inherited (const PienaObject *object)
{
  const PienaObject *base = object->part->base, *settled = object->part->settled;
  PienaObject *kept = piena_object_copy (object);
  const char *name;

  if (!base || !settled)
    return kept;
  piena_object_copy_members (kept, settled, PIENA_OBJECT_ALL & ~piena_object_compare (base, settled));
  piena_properties_unref (kept->properties);
  kept->properties = piena_properties_ref (settled->properties);
  for (guint i = 0; (name = get_property_name (settled, i)); i++)
    {
      if (!differ_in_property (settled, base, name))
        continue;

      /* One that was renamed is still in its place. */
      PienaProperty *own = piena_properties_find (object->properties, name);
      const char *successor = own ? NULL : get_property_name (object, i);

      piena_properties_set (&kept->properties, name,
                            own || piena_properties_find (base->properties, name)
                                ? piena_property_ref (own ?: piena_properties_find (base->properties, name))
                                : NULL);
      if (successor && !piena_properties_find (settled->properties, successor))
        piena_properties_set (&kept->properties, successor,
                              piena_property_ref (object->properties->pdata[i]));
    }
  return kept;
}
