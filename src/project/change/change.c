#include "project/change/change-private.h"

static void
clear_edit (gpointer data)
{
  PienaMapEdit *edit = data;

  g_clear_object (&edit->file);
  if (edit->free_data)
    edit->free_data (edit->data);
}

static void
clear_request (gpointer data)
{
  PienaFileRequest *request = data;

  g_object_unref (request->file);
  g_clear_pointer (&request->bytes, g_bytes_unref);
  g_clear_object (&request->destination);
}

static GArray *
array_new (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

PienaProjectChange *
piena_project_change_new (PienaProject *project, const char *label)
{
  PienaProjectChange *self = g_new0 (PienaProjectChange, 1);

  self->project = g_object_ref (project);
  self->label = g_strdup (label);
  self->base = piena_definitions_ref (piena_project_get_definitions (project));
  self->definitions = piena_definitions_ref (self->base);
  self->edits = array_new (sizeof (PienaMapEdit), clear_edit);
  self->contents = array_new (sizeof (PienaFileRequest), clear_request);
  self->moves = array_new (sizeof (PienaFileRequest), clear_request);
  return self;
}

void
piena_project_change_free (PienaProjectChange *self)
{
  g_array_unref (self->edits);
  g_array_unref (self->contents);
  g_array_unref (self->moves);
  piena_definitions_unref (self->base);
  piena_definitions_unref (self->definitions);
  g_clear_object (&self->adopted);
  g_object_unref (self->project);
  g_free (self->label);
  g_free (self->note);
  g_free (self->merge_key);
  g_free (self);
}

PienaProject *
piena_project_change_get_project (PienaProjectChange *self)
{
  return self->project;
}

const char *
piena_project_change_get_label (PienaProjectChange *self)
{
  return self->label;
}

const char *
piena_project_change_get_note (PienaProjectChange *self)
{
  return self->note;
}

PienaDefinitions *
piena_project_change_get_definitions (PienaProjectChange *self)
{
  return self->definitions;
}

void
piena_project_change_set_definitions (PienaProjectChange *self, PienaDefinitions *definitions)
{
  g_autoptr (PienaDefinitions) old = self->definitions;

  self->definitions = piena_definitions_ref (definitions);
}

void
piena_project_change_add_edit (PienaProjectChange *self, GFile *file, PienaMapEditFunc func, gpointer data,
                               GDestroyNotify free_data)
{
  PienaMapEdit edit = { file ? g_object_ref (file) : NULL, func, data, free_data };

  g_array_append_val (self->edits, edit);
}

void
piena_project_change_add_inherited_edit (PienaProjectChange *self, PienaMapEditFunc func, gpointer data,
                                         GDestroyNotify free_data)
{
  PienaMapEdit edit = { NULL, func, data, free_data, TRUE };

  g_array_append_val (self->edits, edit);
}

void
piena_project_change_set_bytes (PienaProjectChange *self, GFile *file, GBytes *bytes)
{
  PienaFileRequest request = { g_object_ref (file), .bytes = bytes ? g_bytes_ref (bytes) : NULL };

  for (guint i = self->contents->len; i-- > 0;)
    if (g_file_equal (g_array_index (self->contents, PienaFileRequest, i).file, file))
      g_array_remove_index (self->contents, i);
  g_array_append_val (self->contents, request);
}

void
piena_project_change_add_move (PienaProjectChange *self, GFile *from, GFile *to)
{
  PienaFileRequest request = { g_object_ref (from), .destination = g_object_ref (to) };

  g_array_append_val (self->moves, request);
}

void
piena_project_change_adopt_step (PienaProjectChange *self, PienaDocument *document)
{
  g_set_object (&self->adopted, document);
  self->adopted_state = piena_history_get_state (piena_document_get_history (document));
}

void
piena_project_change_set_merge_key (PienaProjectChange *self, const char *key)
{
  g_autofree char *old = self->merge_key;

  self->merge_key = g_strdup (key);
}

void
piena_project_change_set_note (PienaProjectChange *self, const char *note)
{
  g_autofree char *old = self->note;

  self->note = g_strdup (note);
}

gboolean
piena_project_change_is_quick (PienaProjectChange *self)
{
  return self->edits->len == 0 && self->contents->len == 0 && self->moves->len == 0;
}
