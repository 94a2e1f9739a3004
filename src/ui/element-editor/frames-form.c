#include "ui/element-editor/frames-form.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/drawing.h"
#include "ui/art/element-picker.h"
#include "ui/art/thumbnail.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>
#include <string.h>

#define FRAME_TIME 100 /* milliseconds */
#define MAX_FRAME_TIME 3600000

struct _PienaFramesForm
{
  GtkBox parent_instance;
  GtkDropDown *sequence; /* the animation, then the directions */
  GtkBox *rows, *player_box;
  GtkWidget *player, *empty, *only_first;

  PienaPage *page;
  PienaTile tile;
  GArray *frames;   /* that the rows show, or NULL */
  GPtrArray *times; /* the PienaMixedField of each row */
  int playing;      /* the frame that the player shows */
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

/* Makes an element that looks like the frame. */
static PienaElement *
dup_frame_element (PienaFramesForm *self, guint position)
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
  gboolean is_timing = n_removed == 1 && n_added == 1;
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Edit Frames"), PIENA_INTERRUPTING);

  if (!history)
    return;

  PienaElement *element = piena_element_copy (piena_page_get_element (self->page));
  piena_frames_splice (sequence_of (self, element), position, n_removed, added, n_added);
  piena_edit_set_element (history, palette_of (self), element);
  if (is_timing)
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

/* A row that is being taken away reports its typed digits as it loses the focus; they have no frame any more.
 */
static void
time_edited (PienaMixedField *field, gpointer data)
{
  PienaFramesForm *self = data;
  guint position;

  if (!g_ptr_array_find (self->times, field, &position) || !piena_page_get_element (self->page))
    return;

  PienaFrame frame = frame_at (self, position);
  frame.duration = (int) piena_mixed_field_get_number (field);
  splice (self, position, 1, &frame, 1);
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
  g_autoptr (PienaElement) look = dup_frame_element (self, position);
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
  g_ptr_array_add (self->times, piena_mixed_field_new (time, time_edited, self));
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
      g_autoptr (PienaElement) look = dup_frame_element (self, position);
      piena_thumbnail_set_element (PIENA_THUMBNAIL (player), look);
    }
  self->playing = (int) position;
  return G_SOURCE_CONTINUE;
}

static void
rebuild (PienaFramesForm *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  g_ptr_array_set_size (self->times, 0);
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

static gboolean
show_same_pictures (const GArray *a, const GArray *b)
{
  if (!a || !b || a->len != b->len)
    return a == b;
  for (guint i = 0; i < a->len; i++)
    {
      const PienaFrame *one = &g_array_index (a, PienaFrame, i), *other = &g_array_index (b, PienaFrame, i);

      if (one->element != other->element || one->image != other->image
          || memcmp (&one->rect, &other->rect, sizeof one->rect) != 0)
        return FALSE;
    }
  return TRUE;
}

void
piena_frames_form_refresh (PienaFramesForm *self, PienaPage *page)
{
  const GArray *chosen = piena_editor_get_tiles (piena_page_get_editor (page));
  PienaTile tile = g_array_index (chosen, PienaTile, 0);
  GArray *frames = *sequence_of (self, piena_page_get_element (page));
  gboolean rows_stay = tile == self->tile && show_same_pictures (frames, self->frames);

  self->page = page;
  self->tile = tile;
  g_clear_pointer (&self->frames, g_array_unref);
  self->frames = frames ? g_array_ref (frames) : NULL;
  gtk_widget_set_visible (self->only_first, chosen->len > 1);
  if (!rows_stay)
    rebuild (self);
  for (guint i = 0; i < self->times->len; i++)
    piena_mixed_field_show_number (self->times->pdata[i], frame_at (self, i).duration, FALSE);
}

static void
sequence_chosen (PienaFramesForm *self)
{
  if (self->page && piena_page_get_element (self->page))
    piena_frames_form_refresh (self, self->page);
}

static void
piena_frames_form_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_FRAMES_FORM (object)->frames, g_array_unref);
  g_ptr_array_unref (PIENA_FRAMES_FORM (object)->times);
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
  gtk_widget_class_bind_template_child (widget_class, PienaFramesForm, only_first);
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
  gtk_string_list_splice (GTK_STRING_LIST (gtk_drop_down_get_model (self->sequence)), 0, 0, labels);
  self->times = g_ptr_array_new ();
  piena_widget_set_name (GTK_WIDGET (self->sequence), _ ("Animation or direction"));
}
