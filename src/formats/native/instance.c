/* The members of a prefab's instance, with its overrides. */
#include "formats/native/parts.h"
#include "model/overrides.h"

const char *const piena_prefab_instance_members[] = { "prefab",    "mirror",    "turns",
                                                      "on_layers", "overrides", NULL };
static const char *const override_members[] = { "part", "removed", "layer", "reset", "unset", NULL };
static const char *const mirrors[] = { "none", "h", "v", "hv", NULL };

/* The names of the PienaObjectMembers, bit by bit. */
static const char *const member_names[] = { "element", "class",  "name",        "at",       "z",
                                            "shape",   "offset", "scale",       "rotation", "opacity",
                                            "visible", "parent", "interactive", "events",   "layer",
                                            "extra",   NULL };

static GStrv
read_names (PienaJson *json, JsonNode *list)
{
  GStrv names = piena_json_count (list) ? g_new0 (char *, piena_json_count (list) + 1) : NULL;

  for (guint i = 0; i < piena_json_count (list); i++)
    names[i] = g_strdup (piena_json_get_string (json, piena_json_item (list, i), NULL, ""));
  return names;
}

static PienaOverride
read_override (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  g_autoptr (PienaObject) blank = piena_object_new ();
  JsonNode *reset = piena_json_get_array (json, node, "reset");
  PienaOverride override = {
    .key = piena_json_get_int (json, piena_json_require (json, node, "part"), NULL, 0, 1, PIENA_MAX_ID),
    .id = piena_json_get_int (json, node, "id", 0, 0, PIENA_MAX_ID),
    .removed = piena_json_get_bool (json, node, "removed", FALSE),
    .values = piena_object_new (),
    .unset = read_names (json, piena_json_get_array (json, node, "unset")),
  };

  piena_read_object (reader, node, override.values, override_members);
  override.values->layer = piena_json_get_int (json, node, "layer", 0, 0, PIENA_MAX_ID);
  override.members = piena_object_compare (override.values, blank);
  for (guint i = 0; member_names[i]; i++)
    if (piena_json_get (json, node, member_names[i]))
      override.members |= 1u << i;
  for (guint i = 0; i < piena_json_count (reset); i++)
    override.members |= 1u << piena_json_get_choice (json, piena_json_item (reset, i), NULL, 0, member_names);
  if (!override.members && !override.values->properties)
    g_clear_pointer (&override.values, piena_object_unref);
  return override;
}

PienaPrefabInstance *
piena_read_instance (PienaNativeReader *reader, JsonNode *node)
{
  PienaJson *json = reader->json;
  JsonNode *path = piena_json_get (json, node, "prefab");

  if (!piena_json_is (path, G_TYPE_STRING))
    return NULL;

  g_autoptr (GFile) file = piena_io_resolve (reader->io, json_node_get_string (path));
  if (!piena_file_is_prefab (file))
    return NULL;

  PienaPrefabInstance *instance = piena_prefab_instance_new (file);
  JsonNode *layers = piena_json_get_array (json, node, "on_layers");
  JsonNode *overrides = piena_json_get_array (json, node, "overrides");
  int mirror = piena_json_get_choice (json, node, "mirror", 0, mirrors), pair[2];

  instance->mirrored[PIENA_MIRROR_HORIZONTAL] = mirror & 1;
  instance->mirrored[PIENA_MIRROR_VERTICAL] = mirror >> 1;
  instance->turns = piena_json_get_int (json, node, "turns", 0, 0, 3);
  for (guint i = 0; i < piena_json_count (layers); i++)
    if (piena_json_get_ints (json, piena_json_item (layers, i), NULL, pair, 2, 1, PIENA_MAX_ID))
      g_array_append_vals (instance->layers, &(PienaLayerPair){ pair[0], pair[1] }, 1);
  for (guint i = 0; i < piena_json_count (overrides) && piena_json_is_good (json); i++)
    piena_prefab_instance_put_override (instance, read_override (reader, piena_json_item (overrides, i)));
  return instance;
}

static void
write_names (PienaJsonWriter *json, const char *name, const char *const *names)
{
  if (!names || !names[0])
    return;
  piena_json_begin_array (json, name, PIENA_JSON_INLINE);
  for (; *names; names++)
    piena_json_put_string (json, NULL, *names);
  piena_json_end (json);
}

/* A record leaves out what has its usual value, so those members are listed. */
static void
write_values (PienaNativeWriter *writer, const PienaOverride *override)
{
  g_autoptr (PienaObject) blank = piena_object_new ();
  guint usual = override->members & ~piena_object_compare (override->values, blank) & ~PIENA_OBJECT_AT,
        count = 0;
  const char *reset[G_N_ELEMENTS (member_names)] = { NULL };

  piena_write_record (writer, &piena_object_schema, override->values,
                      override->members & PIENA_OBJECT_AT ? NULL : (const char *const[]){ "at", NULL });
  if (override->values->layer)
    piena_json_put_int (writer->json, "layer", override->values->layer);
  for (guint i = 0; member_names[i]; i++)
    if (usual & 1u << i)
      reset[count++] = member_names[i];
  write_names (writer->json, "reset", reset);
}

static void
write_overrides (PienaNativeWriter *writer, const GArray *overrides)
{
  gboolean is_open = FALSE;

  for (guint i = 0; i < overrides->len; i++)
    {
      const PienaOverride *override = &g_array_index (overrides, PienaOverride, i);

      if (piena_override_is_empty (override))
        continue;
      if (!is_open)
        piena_json_begin_array (writer->json, "overrides", PIENA_JSON_INLINE);
      is_open = TRUE;
      piena_json_begin_object (writer->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (writer->json, "part", override->key);
      if (override->id)
        piena_json_put_int (writer->json, "id", override->id);
      if (override->removed)
        piena_json_put_bool (writer->json, "removed", TRUE);
      if (override->values)
        write_values (writer, override);
      write_names (writer->json, "unset", (const char *const *) override->unset);
      piena_json_end (writer->json);
    }
  if (is_open)
    piena_json_end (writer->json);
}

void
piena_write_instance (PienaNativeWriter *writer, const PienaPrefabInstance *instance)
{
  int mirror = instance->mirrored[PIENA_MIRROR_HORIZONTAL] | instance->mirrored[PIENA_MIRROR_VERTICAL] << 1;

  piena_write_path (writer, "prefab", instance->prefab);
  if (mirror)
    piena_json_put_string (writer->json, "mirror", mirrors[mirror]);
  if (instance->turns)
    piena_json_put_int (writer->json, "turns", instance->turns);
  if (instance->layers->len > 0)
    {
      piena_json_begin_array (writer->json, "on_layers", PIENA_JSON_INLINE);
      for (guint i = 0; i < instance->layers->len; i++)
        piena_json_put_pair (writer->json, NULL, g_array_index (instance->layers, PienaLayerPair, i).inner,
                             g_array_index (instance->layers, PienaLayerPair, i).outer);
      piena_json_end (writer->json);
    }
  write_overrides (writer, instance->overrides);
}
