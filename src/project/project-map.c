#include "project/project-map.h"

#include "project/map-files.h"

struct _PienaProjectMap
{
  GObject parent_instance;
  GFile *file;
  char *path, *name;
  PienaSummary *summary;
};

G_DEFINE_FINAL_TYPE (PienaProjectMap, piena_project_map, G_TYPE_OBJECT)

enum
{
  PROP_PATH = 1,
  PROP_SUMMARY,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  PienaProjectMap *self = PIENA_PROJECT_MAP (object);

  if (id == PROP_PATH)
    g_value_set_string (value, self->path);
  else
    g_value_set_pointer (value, self->summary);
}

static void
piena_project_map_finalize (GObject *object)
{
  PienaProjectMap *self = PIENA_PROJECT_MAP (object);

  g_object_unref (self->file);
  g_free (self->path);
  g_free (self->name);
  g_clear_pointer (&self->summary, piena_summary_unref);
  G_OBJECT_CLASS (piena_project_map_parent_class)->finalize (object);
}

static void
piena_project_map_class_init (PienaProjectMapClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = get_property;
  object_class->finalize = piena_project_map_finalize;
  properties[PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags);
  properties[PROP_SUMMARY] = g_param_spec_pointer ("summary", NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
piena_project_map_init (PienaProjectMap *self)
{
}

PienaProjectMap *
piena_project_map_new (GFile *folder, GFile *file)
{
  PienaProjectMap *self = g_object_new (PIENA_TYPE_PROJECT_MAP, NULL);

  self->file = g_object_ref (file);
  self->path = piena_folder_dup_path (folder, file);
  self->name = piena_file_dup_stem (file);
  return self;
}

GFile *
piena_project_map_get_file (PienaProjectMap *self)
{
  return self->file;
}

const char *
piena_project_map_get_path (PienaProjectMap *self)
{
  return self->path;
}

const char *
piena_project_map_get_name (PienaProjectMap *self)
{
  return self->name;
}

PienaSummary *
piena_project_map_get_summary (PienaProjectMap *self)
{
  return self->summary;
}

void
piena_project_map_set_summary (PienaProjectMap *self, PienaSummary *summary)
{
  piena_summary_ref (summary);
  g_clear_pointer (&self->summary, piena_summary_unref);
  self->summary = summary;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SUMMARY]);
}
