#include "ui/export/picture-dialog.h"

#include "formats/png.h"
#include "ui/export/export-paths.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define GRID_COLOUR 0x80000000u
#define MAX_PIXEL 1e9

/* In the order of the list. The selection is offered only if there is one. */
typedef enum
{
  PART_WHOLE,
  PART_VIEW,
  PART_REGION,
  PART_SELECTION,
} Part;

typedef struct
{
  PienaPage *page; /* until the file is chosen */
  PienaMap *snapshot;
  PienaArt *art; /* a snapshot too */
  PienaRect rect;
  PienaView view;
  PienaDisplayOptions display;
  GFile *file;
} Job;

typedef struct
{
  PienaPage *page;
  PienaDialog *dialog;
  PienaMixedField *edges[4];
  GtkWidget *part, *scale, *smooth, *grid, *size;
  PienaRect rects[PART_SELECTION + 1];
  PienaView view;
} Choices;

static void
job_free (Job *job)
{
  g_clear_object (&job->snapshot);
  g_clear_object (&job->art);
  g_clear_object (&job->file);
  g_free (job);
}

static gboolean
do_job (gpointer data, PienaProgress *progress, GError **error)
{
  Job *job = data;
  g_autoptr (PienaScene) scene = piena_scene_new (job->snapshot, job->art);

  piena_scene_set_display_options (scene, &job->display);
  return piena_scene_check_art (scene, job->rect, error)
         && piena_png_save_scene (scene, &job->view, job->file, progress, error);
}

static void
end_job (PienaWindow *window, gpointer data, const GError *error)
{
  Job *job = data;
  g_autofree char *place = g_file_get_parse_name (job->file);
  g_autofree char *text = g_strdup_printf (_ ("Exported to %s."), place);

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The picture could not be exported"), error);
  else
    piena_window_say (window, text);
  job_free (job);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  Job *job = data;

  job->file = files ? g_list_model_get_item (files, 0) : NULL;
  if (!job->file)
    {
      job_free (job);
      return;
    }
  job->snapshot = piena_history_snapshot (piena_page_get_history (job->page));
  job->art = piena_art_snapshot (piena_page_get_art (job->page));
  piena_job_run (piena_page_get_window (job->page), _ ("Exporting a picture…"), do_job, end_job, job);
}

static int
get_edge (Choices *self, int edge)
{
  return (int) piena_mixed_field_get_number (self->edges[edge]);
}

static PienaRect
get_rect (Choices *self)
{
  return PIENA_RECT (get_edge (self, 0), get_edge (self, 1), get_edge (self, 2), get_edge (self, 3));
}

static void
accepted (Choices *self)
{
  g_autoptr (GFile) base = piena_export_dup_base (self->page);
  g_autofree char *name = piena_export_dup_name (self->page, ".png");
  PienaChoice choice = { PIENA_CHOOSE_SAVE, _ ("Save Picture"), base, name, .extension = ".png" };
  Job *job = g_new0 (Job, 1);

  job->page = self->page;
  job->rect = get_rect (self);
  job->view = self->view;
  job->display.smooth = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->smooth));
  job->display.grid = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->grid)) ? GRID_COLOUR : 0;
  choice.filters[0] = piena_filter_new (_ ("PNG pictures"), (const char *const[]){ ".png", NULL });
  piena_prompt_files (GTK_WIDGET (self->page), &choice, file_chosen, job);
}

static void
update_size (Choices *self)
{
  double scale = gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->scale)) / 100;
  g_autoptr (GError) error = NULL;
  gboolean fits = piena_png_make_view (get_rect (self), scale, &self->view, &error);
  g_autofree char *size = g_strdup_printf (_ ("%d × %d pixels"), self->view.width, self->view.height);

  gtk_label_set_text (GTK_LABEL (self->size), fits ? size : error->message);
  g_object_set (self->dialog, "can-accept", fits, NULL);
}

static void
edge_edited (PienaMixedField *field, gpointer data)
{
  Choices *self = data;

  self->rects[PART_REGION] = get_rect (self);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->part), PART_REGION);
  update_size (self);
}

static void
part_changed (Choices *self)
{
  guint part = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->part));

  if (part > PART_SELECTION)
    return;

  PienaRect rect = self->rects[part];
  const int values[] = { rect.x, rect.y, rect.width, rect.height };
  for (int i = 0; i < 4; i++)
    piena_mixed_field_show_number (self->edges[i], values[i], FALSE);
  update_size (self);
}

typedef struct
{
  PienaMap *map;
  PienaRect rect;
} Bounds;

static void
add_cell (PienaCell cell, guint32 value, gpointer data)
{
  Bounds *bounds = data;
  const PienaGrid *grid = piena_map_get_grid (bounds->map);
  PienaRect rect = piena_grid_area_bounds (grid, piena_area_between (cell, cell));

  rect.y -= (int) (grid->rise * piena_map_get_level (bounds->map, cell));
  bounds->rect = piena_rect_union (bounds->rect, rect);
}

static PienaRect
get_selection_bounds (PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  const GArray *ids = piena_editor_get_objects (editor);
  Bounds bounds = { .map = piena_page_get_map (page) };

  if (piena_editor_get_cells (editor))
    piena_cells_foreach (piena_editor_get_cells (editor), add_cell, &bounds);
  for (guint i = 0; i < ids->len; i++)
    bounds.rect = piena_rect_union (
        bounds.rect,
        piena_scene_get_object_bounds (piena_page_get_scene (page),
                                       piena_map_get_object (bounds.map, g_array_index (ids, guint, i))));
  return bounds.rect;
}

/* The page's own scene also counts hotspots, which a picture does not show. */
static PienaRect
get_whole_bounds (PienaPage *page)
{
  g_autoptr (PienaScene) scene = piena_scene_new (piena_page_get_map (page), piena_page_get_art (page));
  PienaRect bounds = piena_scene_get_bounds (scene);

  return piena_rect_is_empty (bounds) ? piena_canvas_get_extent (piena_page_get_canvas (page)) : bounds;
}

static void
choices_free (gpointer choices, GClosure *closure)
{
  g_free (choices);
}

void
piena_picture_dialog_present (PienaWindow *window, PienaPage *page)
{
  static const char *const edges[] = { N_ ("Left"), N_ ("Top"), N_ ("Width"), N_ ("Height") };
  const char *parts[] = { N_ ("The whole map"), N_ ("What is in view"), N_ ("A region"), N_ ("The selection"),
                          NULL };
  Choices *self = g_new0 (Choices, 1);
  PienaForm *form = piena_form_new ();

  self->page = page;
  self->rects[PART_WHOLE] = get_whole_bounds (page);
  self->rects[PART_VIEW] = self->rects[PART_REGION] = piena_canvas_get_visible (piena_page_get_canvas (page));
  self->rects[PART_SELECTION] = get_selection_bounds (page);
  if (piena_rect_is_empty (self->rects[PART_SELECTION]))
    parts[PART_SELECTION] = NULL;

  self->part =
      piena_form_add (form, _ ("Area"), _ ("What the picture shows"), piena_choice_new (parts, PART_WHOLE));
  for (int i = 0; i < 4; i++)
    {
      GtkWidget *spin = piena_form_add (form, _ (edges[i]), _ ("In pixels of the map"),
                                        piena_spin_new (1, i < 2 ? -MAX_PIXEL : 1, MAX_PIXEL, 0));

      self->edges[i] = piena_mixed_field_new (spin, edge_edited, self);
    }
  self->scale = piena_form_add (form, _ ("Scale (%)"), _ ("At 100 the art has its own size"),
                                piena_spin_new (100, 0.01, 100000, 2));
  self->smooth =
      piena_form_add (form, _ ("Smooth"), _ ("Blend enlarged art instead of keeping its pixels sharp"),
                      piena_check_new (FALSE));
  self->grid = piena_form_add (form, _ ("Grid"), _ ("Draw the edges of the cells"), piena_check_new (FALSE));
  self->size =
      piena_form_add (form, _ ("Picture"), _ ("The size of the picture in the file"), piena_note_new (NULL));
  self->dialog = piena_dialog_new (_ ("Export Picture"), _ ("_Export…"), GTK_WIDGET (form));

  g_signal_connect_swapped (self->part, "notify::selected", G_CALLBACK (part_changed), self);
  g_signal_connect_swapped (self->scale, "value-changed", G_CALLBACK (update_size), self);
  g_signal_connect_data (self->dialog, "accepted", G_CALLBACK (accepted), self, choices_free,
                         G_CONNECT_SWAPPED);
  part_changed (self);
  gtk_window_set_default_size (GTK_WINDOW (self->dialog), 340, -1);
  piena_dialog_present (self->dialog, GTK_WIDGET (window));
  gtk_widget_grab_focus (self->scale);
}
