#include "ui/element-editor/frames-form.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/art/element-picker.h"
#include "ui/art/thumbnail.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define FRAME_TIME 100 /* milliseconds */
#define MAX_FRAME_TIME 3600000

struct _PienaFramesForm
{
  GtkBox parent_instance;
  GtkDropDown *sequence; /* the animation, then the directions */
  GtkBox *rows, *player_box;
  GtkWidget *player, *empty;

  PienaPage *page;
  PienaTile tile;
  GArray *frames;  /* that the rows show, or NULL */
  gboolean timing; /* a duration is being set, and its row must stay */
  int playing;     /* the frame that the player shows */
};

G_DEFINE_FINAL_TYPE (PienaFramesForm, piena_frames_form, GTK_TYPE_BOX)

static GArray **
sequence_of (PienaFramesForm *self, PienaElement *element)
{
  guint chosen = gtk_drop_down_get_selected (self->sequence);

  return chosen > 0 && chosen <= PIENA_N_DIRECTIONS ? &element->directions[chosen - 1] : &element->frames;
}

static PienaPalette *
palette_of (PienaFramesForm *self)
{
  return piena_map_get_palette (piena_page_get_map (self->page), self->tile);
}

static PienaFrame
frame_at (PienaFramesForm *self, guint position)
{
  return g_array_index (self->frames, PienaFrame, position);
}

/* An element that looks like the frame. */
static PienaElement *
show_frame (PienaFramesForm *self, guint position)
{
  PienaFrame frame = frame_at (self, position);
  PienaElement *other =
      frame.element == PIENA_NO_ELEMENT ? NULL : piena_palette_lookup (palette_of (self), frame.element);
  PienaElement *element = piena_element_copy (other ?: piena_page_get_element (self->page));

  if (frame.image)
    {
      piena_image_unref (element->image);
      element->image = piena_image_ref (frame.image);
    }
  if (!other)
    element->rect = frame.rect;
  return element;
}

static void
splice (PienaFramesForm *self, guint position, guint n_removed, const PienaFrame *added, guint n_added)
{
  PienaHistory *history = piena_page_begin_edit (self->page, _ ("Edit Frames"));
  PienaElement *element = piena_element_copy (piena_page_get_element (self->page));

  piena_frames_splice (sequence_of (self, element), position, n_removed, added, n_added);
  piena_edit_set_element (history, palette_of (self), element);
  if (self->timing)
    piena_history_commit_merging (history, "frame-time");
  else
    piena_history_commit (history);
}

static guint
position_of (GtkWidget *control)
{
  guint position = 0;

  for (GtkWidget *row = gtk_widget_get_parent (control); (row = gtk_widget_get_prev_sibling (row));)
    position++;
  return position;
}

static void
time_changed (GtkSpinButton *spin, PienaFramesForm *self)
{
  guint position = position_of (GTK_WIDGET (spin));
  PienaFrame frame = frame_at (self, position);

  frame.duration = gtk_spin_button_get_value_as_int (spin);
  self->timing = TRUE;
  splice (self, position, 1, &frame, 1);
  self->timing = FALSE;
}

static void
move_up (GtkWidget *button, PienaFramesForm *self)
{
  guint position = position_of (button);

  splice (self, position - 1, 2, (PienaFrame[]){ frame_at (self, position), frame_at (self, position - 1) },
          2);
}

static void
remove_frame (GtkWidget *button, PienaFramesForm *self)
{
  splice (self, position_of (button), 1, NULL, 0);
}

static void
frames_picked (gpointer receiver, const GArray *tiles)
{
  PienaFramesForm *self = receiver;
  guint count = self->frames ? self->frames->len : 0;
  g_autofree PienaFrame *added = g_new0 (PienaFrame, tiles->len);

  if (!piena_page_get_element (self->page))
    return;
  for (guint i = 0; i < tiles->len; i++)
    {
      added[i].element = (int) piena_tile_id (g_array_index (tiles, PienaTile, i));
      added[i].duration = count ? frame_at (self, count - 1).duration : FRAME_TIME;
    }
  splice (self, count, 0, added, tiles->len);
}

static void
add_frames (PienaFramesForm *self)
{
  piena_pick_elements (self->page,
                       &(PienaPick){ _ ("Add Frames"), _ ("_Add"), palette_of (self), TRUE, frames_picked },
                       GTK_WIDGET (self));
}

static GtkWidget *
new_thumbnail (PienaFramesForm *self, PienaElement *element, int size)
{
  return piena_thumbnail_new (
      &(PienaThumbnailStyle){ .art = piena_page_get_art (self->page),
                              .grid = *piena_map_get_grid (piena_page_get_map (self->page)),
                              .width = size,
                              .height = size },
      element);
}

static void
add_row (PienaFramesForm *self, guint position)
{
  g_autoptr (PienaElement) look = show_frame (self, position);
  g_autofree char *name = g_strdup_printf (_ ("Milliseconds of frame %u"), position + 1);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *time = piena_spin_new (frame_at (self, position).duration, 0, MAX_FRAME_TIME, 0);
  GtkWidget *up = piena_icon_button_new ("go-up-symbolic", _ ("Show this frame earlier"));
  GtkWidget *remove = piena_icon_button_new ("list-remove-symbolic", _ ("Remove this frame"));

  g_object_set (time, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (time), 10, 100);
  piena_widget_set_name (time, name);
  gtk_widget_set_sensitive (up, position > 0);
  gtk_box_append (row, new_thumbnail (self, look, 40));
  gtk_box_append (row, time);
  gtk_box_append (row, gtk_label_new (_ ("ms")));
  gtk_box_append (row, up);
  gtk_box_append (row, remove);
  gtk_box_append (self->rows, GTK_WIDGET (row));
  g_signal_connect (time, "value-changed", G_CALLBACK (time_changed), self);
  g_signal_connect (up, "clicked", G_CALLBACK (move_up), self);
  g_signal_connect (remove, "clicked", G_CALLBACK (remove_frame), self);
}

static gboolean
play (GtkWidget *player, GdkFrameClock *clock, gpointer data)
{
  PienaFramesForm *self = data;
  gint64 length = 0;
  guint position = 0;

  if (!self->frames || !gtk_widget_get_mapped (player) || !piena_page_get_element (self->page))
    return G_SOURCE_CONTINUE;
  for (guint i = 0; i < self->frames->len; i++)
    length += frame_at (self, i).duration;
  for (gint64 time = gdk_frame_clock_get_frame_time (clock) / 1000 % MAX (1, length);
       position + 1 < self->frames->len && time >= frame_at (self, position).duration; position++)
    time -= frame_at (self, position).duration;
  if ((int) position != self->playing)
    {
      g_autoptr (PienaElement) look = show_frame (self, position);
      piena_thumbnail_set_element (PIENA_THUMBNAIL (player), look);
    }
  self->playing = (int) position;
  return G_SOURCE_CONTINUE;
}

static void
rebuild (PienaFramesForm *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->rows)))
    gtk_widget_grab_focus (GTK_WIDGET (self->sequence));
  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)));)
    gtk_box_remove (self->rows, row);
  if (self->player)
    gtk_box_remove (self->player_box, g_steal_pointer (&self->player));
  gtk_widget_set_visible (self->empty, !self->frames);
  if (!self->frames)
    return;

  for (guint i = 0; i < self->frames->len; i++)
    add_row (self, i);
  self->playing = -1;
  self->player = new_thumbnail (self, NULL, 96);
  gtk_widget_add_tick_callback (self->player, play, self, NULL);
  gtk_box_append (self->player_box, self->player);
}

void
piena_frames_form_refresh (PienaFramesForm *self, PienaPage *page)
{
  PienaElement *element = piena_page_get_element (page);
  PienaTile tile = g_array_index (piena_editor_get_tiles (piena_page_get_editor (page)), PienaTile, 0);
  GArray *frames = *sequence_of (self, element);

  if (frames == self->frames && tile == self->tile)
    return;
  self->page = page;
  self->tile = tile;
  g_clear_pointer (&self->frames, g_array_unref);
  self->frames = frames ? g_array_ref (frames) : NULL;
  if (!self->timing)
    rebuild (self);
}

static void
sequence_chosen (PienaFramesForm *self)
{
  if (self->page)
    piena_frames_form_refresh (self, self->page);
}

static void
piena_frames_form_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_FRAMES_FORM (object)->frames, g_array_unref);
  G_OBJECT_CLASS (piena_frames_form_parent_class)->finalize (object);
}

static void
piena_frames_form_class_init (PienaFramesFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_frames_form_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/element-editor/frames-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaFramesForm, sequence);
  gtk_widget_class_bind_template_child (widget_class, PienaFramesForm, rows);
  gtk_widget_class_bind_template_child (widget_class, PienaFramesForm, player_box);
  gtk_widget_class_bind_template_child (widget_class, PienaFramesForm, empty);
  gtk_widget_class_bind_template_callback (widget_class, sequence_chosen);
  gtk_widget_class_bind_template_callback (widget_class, add_frames);
}

static void
piena_frames_form_init (PienaFramesForm *self)
{
  const char *labels[PIENA_N_DIRECTIONS + 2] = { _ ("Animation") };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    labels[i + 1] = _ (piena_direction_labels ()[i]);
  piena_choice_set_labels (self->sequence, labels, 0);
  piena_widget_set_name (GTK_WIDGET (self->sequence), _ ("Animation or direction"));
}
