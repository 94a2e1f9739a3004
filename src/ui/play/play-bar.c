#include "ui/play/play-bar.h"

#include "play/world/crowd.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define MAX_LINES 500
#define TIMING_PERIOD 500 /* milliseconds */

struct _PienaPlayBar
{
  GtkBox parent_instance;
  GtkAdjustment *crowd;
  GtkWidget *slider, *number;
  GtkLabel *timing;
  GtkToggleButton *show_log;
  GtkWidget *log_box; /* a child of the overlay beside the bar */
  GtkListView *log;
  GtkStringList *lines;
  PienaCanvas *canvas;
  guint timer, n_frames;
  gint64 busy, period_began;
};

G_DEFINE_FINAL_TYPE (PienaPlayBar, piena_play_bar, GTK_TYPE_BOX)

static void
update_log_box (PienaPlayBar *self)
{
  gtk_widget_set_visible (self->log_box, self->timer && gtk_toggle_button_get_active (self->show_log)
                                             && g_list_model_get_n_items (G_LIST_MODEL (self->lines)) > 0);
}

static void
crowd_changed (PienaPlayBar *self)
{
  g_signal_emit_by_name (self, "crowd-changed");
}

static void
give_keys_back (PienaPlayBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static gboolean
show_timing (gpointer data)
{
  PienaPlayBar *self = data;
  gint64 now = g_get_monotonic_time ();

  if (self->n_frames == 0)
    return G_SOURCE_CONTINUE;

  /* Translators: the time that a frame takes, and frames a second. */
  g_autofree char *text =
      g_strdup_printf (_ ("%.1f ms · %.0f fps"), (double) self->busy / 1000 / self->n_frames,
                       (double) self->n_frames * G_USEC_PER_SEC / (double) (now - self->period_began));
  gtk_label_set_text (self->timing, text);
  self->busy = self->n_frames = 0;
  self->period_began = now;
  return G_SOURCE_CONTINUE;
}

static void
piena_play_bar_dispose (GObject *object)
{
  g_clear_handle_id (&PIENA_PLAY_BAR (object)->timer, g_source_remove);
  G_OBJECT_CLASS (piena_play_bar_parent_class)->dispose (object);
}

static void
piena_play_bar_class_init (PienaPlayBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_play_bar_dispose;
  g_signal_new ("crowd-changed", PIENA_TYPE_PLAY_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/play/play-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, crowd);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, slider);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, number);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, timing);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, show_log);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, log_box);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, log);
  gtk_widget_class_bind_template_child (widget_class, PienaPlayBar, lines);
  gtk_widget_class_bind_template_callback (widget_class, crowd_changed);
  gtk_widget_class_bind_template_callback (widget_class, update_log_box);
}

static void
piena_play_bar_init (PienaPlayBar *self)
{
  g_autoptr (GtkListItemFactory) factory = piena_label_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->crowd, PIENA_MAX_EXTRAS);
  gtk_list_view_set_factory (self->log, factory);
  piena_spin_set_up (self->number);
  piena_leave_on_release (self->slider);
}

PienaPlayBar *
piena_play_bar_new (PienaPage *page)
{
  PienaPlayBar *self = g_object_new (PIENA_TYPE_PLAY_BAR, "visible", FALSE, NULL);

  self->canvas = piena_page_get_canvas (page);
  gtk_overlay_add_overlay (piena_page_get_overlay (page), GTK_WIDGET (self));
  gtk_overlay_add_overlay (piena_page_get_overlay (page), self->log_box);
  update_log_box (self);
  return self;
}

void
piena_play_bar_show (PienaPlayBar *self)
{
  gtk_string_list_splice (self->lines, 0, g_list_model_get_n_items (G_LIST_MODEL (self->lines)), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->busy = self->n_frames = 0;
  self->period_began = g_get_monotonic_time ();
  self->timer = g_timeout_add (TIMING_PERIOD, show_timing, self);
}

void
piena_play_bar_hide (PienaPlayBar *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) || gtk_widget_get_focus_child (self->log_box))
    give_keys_back (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  update_log_box (self);
}

guint
piena_play_bar_get_crowd (PienaPlayBar *self)
{
  return (guint) gtk_adjustment_get_value (self->crowd);
}

/* The newest line is on top, so that it shows without scrolling. */
void
piena_play_bar_log (PienaPlayBar *self, const char *text)
{
  if (g_list_model_get_n_items (G_LIST_MODEL (self->lines)) == MAX_LINES)
    gtk_string_list_remove (self->lines, MAX_LINES - 1);
  gtk_string_list_splice (self->lines, 0, 0, (const char *[]){ text, NULL });
  gtk_widget_activate_action (GTK_WIDGET (self->log), "list.scroll-to-item", "u", 0);
  update_log_box (self);
}

void
piena_play_bar_count_frame (PienaPlayBar *self, gint64 microseconds)
{
  self->busy += microseconds;
  self->n_frames++;
}
