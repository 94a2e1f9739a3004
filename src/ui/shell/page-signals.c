#include "ui/shell/page-signals.h"

typedef enum
{
  SOURCE_DOCUMENT,
  SOURCE_MAP,
  SOURCE_HISTORY,
  SOURCE_EDITOR,
  SOURCE_TOOLBOX,
  SOURCE_CANVAS,
  N_SOURCES
} Source;

/* The signals without parameters. Those that were held back are repeated in this order. */
static const struct
{
  const char *name; /* on the window */
  Source source;
  const char *original;
} repeated[] = {
  { "layer-changed", SOURCE_EDITOR, "layer-changed" },
  { "brush-changed", SOURCE_EDITOR, "brush-changed" },
  { "selection-changed", SOURCE_EDITOR, "selection-changed" },
  { "tool-changed", SOURCE_TOOLBOX, "tool-changed" },
  { "overlay-changed", SOURCE_TOOLBOX, "overlay-changed" },
  { "mode-changed", SOURCE_CANVAS, "mode-changed" },
  { "pointer-moved", SOURCE_CANVAS, "pointer-moved" },
  { "view-changed", SOURCE_CANVAS, "view-changed" },
  { "document-changed", SOURCE_DOCUMENT, "notify" },
};

typedef struct
{
  PienaPageSignals *owner;
  const char *name;
  gboolean is_held; /* it has come, and waits for the end of a change */
} Repeater;

struct _PienaPageSignals
{
  GObject parent_instance;
  GObject *window;
  PienaPage *page;
  GSignalGroup *sources[N_SOURCES];
  Repeater repeaters[G_N_ELEMENTS (repeated)];
  guint64 announced_state; /* of the history, when it last emitted "changed" */
  guint telling;           /* how deep we are in telling views of a change */
};

G_DEFINE_FINAL_TYPE (PienaPageSignals, piena_page_signals, G_TYPE_OBJECT)

static gboolean
is_emitting_changed (gpointer source)
{
  const GSignalInvocationHint *hint = g_signal_get_invocation_hint (source);

  return hint && g_str_equal (g_signal_name (hint->signal_id), "changed");
}

/* A step changes the map first, and the history says so afterwards. */
static gboolean
is_step_under_way (PienaPageSignals *self)
{
  PienaHistory *history = piena_page_get_history (self->page);

  return piena_history_get_state (history) != self->announced_state || is_emitting_changed (history);
}

static void
repeat (Repeater *repeater)
{
  PienaPageSignals *self = repeater->owner;

  repeater->is_held =
      !self->telling && (is_step_under_way (self) || is_emitting_changed (piena_page_get_map (self->page)));
  if (!repeater->is_held)
    g_signal_emit_by_name (self->window, repeater->name);
}

static void
repeat_held (PienaPageSignals *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    if (self->repeaters[i].is_held)
      repeat (&self->repeaters[i]);
}

static void
map_changed (PienaPageSignals *self, const PienaChange *change)
{
  gboolean is_last = !is_step_under_way (self);

  self->telling++;
  if (is_last)
    repeat_held (self);
  g_signal_emit_by_name (self->window, "map-changed", change);
  self->telling--;
}

static void
history_changed (PienaPageSignals *self)
{
  self->announced_state = piena_history_get_state (piena_page_get_history (self->page));
  self->telling++;
  repeat_held (self);
  g_signal_emit_by_name (self->window, "history-changed");
  self->telling--;
}

static void
piena_page_signals_finalize (GObject *object)
{
  for (int i = 0; i < N_SOURCES; i++)
    g_object_unref (PIENA_PAGE_SIGNALS (object)->sources[i]);
  G_OBJECT_CLASS (piena_page_signals_parent_class)->finalize (object);
}

static void
piena_page_signals_class_init (PienaPageSignalsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_page_signals_finalize;
}

static void
connect_last (PienaPageSignals *self, Source source, const char *signal, GCallback func, gpointer data)
{
  g_signal_group_connect_data (self->sources[source], signal, func, data, NULL,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
piena_page_signals_init (PienaPageSignals *self)
{
  const GType types[N_SOURCES] = { PIENA_TYPE_DOCUMENT, PIENA_TYPE_MAP,     PIENA_TYPE_HISTORY,
                                   PIENA_TYPE_EDITOR,   PIENA_TYPE_TOOLBOX, PIENA_TYPE_CANVAS };

  for (int i = 0; i < N_SOURCES; i++)
    {
      /* A type's signals exist only once its class does. */
      g_type_class_unref (g_type_class_ref (types[i]));
      self->sources[i] = g_signal_group_new (types[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    {
      self->repeaters[i] = (Repeater){ .owner = self, .name = repeated[i].name };
      connect_last (self, repeated[i].source, repeated[i].original, G_CALLBACK (repeat), &self->repeaters[i]);
    }
  connect_last (self, SOURCE_MAP, "changed", G_CALLBACK (map_changed), self);
  connect_last (self, SOURCE_HISTORY, "changed", G_CALLBACK (history_changed), self);
}

void
piena_page_signals_install (GType window_type)
{
  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    g_signal_new (repeated[i].name, window_type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("history-changed", window_type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("map-changed", window_type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

PienaPageSignals *
piena_page_signals_new (GObject *window)
{
  PienaPageSignals *self = g_object_new (PIENA_TYPE_PAGE_SIGNALS, NULL);

  self->window = window;
  return self;
}

void
piena_page_signals_set_page (PienaPageSignals *self, PienaPage *page)
{
  gpointer targets[N_SOURCES] = { NULL };

  self->page = page;
  if (page)
    {
      targets[SOURCE_DOCUMENT] = piena_page_get_document (page);
      targets[SOURCE_MAP] = piena_page_get_map (page);
      targets[SOURCE_HISTORY] = piena_page_get_history (page);
      targets[SOURCE_EDITOR] = piena_page_get_editor (page);
      targets[SOURCE_TOOLBOX] = piena_page_get_toolbox (page);
      targets[SOURCE_CANVAS] = piena_page_get_canvas (page);
      self->announced_state = piena_history_get_state (piena_page_get_history (page));
    }
  for (int i = 0; i < N_SOURCES; i++)
    g_signal_group_set_target (self->sources[i], targets[i]);
  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    self->repeaters[i].is_held = FALSE;
}
