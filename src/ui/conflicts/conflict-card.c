#include "ui/conflicts/conflict-card.h"

#include "edit/editor/editor.h"
#include "merge/marks.h"
#include "model/field-conflicts.h"
#include "ui/conflicts/settling.h"
#include "ui/logic/background-check.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/texture.h"

#include <glib/gi18n.h>

#define PICTURE_WIDTH 220
#define PICTURE_HEIGHT 120

typedef enum
{
  SCOPE_ONE,
  SCOPE_SELECTION,
  SCOPE_ALL,
} Scope;

#define PIENA_TYPE_CONFLICT_CARD (piena_conflict_card_get_type ())
G_DECLARE_FINAL_TYPE (PienaConflictCard, piena_conflict_card, PIENA, CONFLICT_CARD, GtkBox)

struct _PienaConflictCard
{
  GtkBox parent_instance;
  GtkLabel *title, *message, *our_value, *their_value;
  GtkPicture *our_picture, *their_picture;
  GtkWidget *their_button;
  GtkDropDown *scope;
  PienaPage *page; /* which owns the card */
  GPtrArray *sites;
  guint position;
  guint serial; /* of the pictures that were last asked for */
  gboolean is_put_away;
};

G_DEFINE_FINAL_TYPE (PienaConflictCard, piena_conflict_card, GTK_TYPE_BOX)

/* Both sides' maps. Theirs is ours with one site settled their way, which may take a while on a large map. */
typedef struct
{
  PienaPage *page;
  guint serial;
  PienaConflictSite *site;
  GArray *marks;
  GFile *file;
  PienaMap *ours, *theirs;
} Sides;

static gboolean
make_their_map (gpointer data, PienaProgress *progress, GError **error)
{
  Sides *sides = data;
  g_autoptr (PienaHistory) history = piena_history_new (sides->theirs);

  piena_history_begin (history, "");

  gboolean done = piena_edit_settle_site (history, sides->site, TRUE, sides->file, error);
  piena_history_commit (history);
  return done;
}

static void
show_side (GtkPicture *picture, PienaPage *page, PienaMap *map, PienaRect rect, const GArray *marks)
{
  g_autoptr (PienaScene) scene = piena_scene_new (map, piena_page_get_art (page));
  cairo_t *cr;
  cairo_surface_t *surface = piena_draw_excerpt (scene, rect, PICTURE_WIDTH, PICTURE_HEIGHT, &cr);

  piena_marks_outline (marks, cr, piena_map_get_grid (map), PIENA_COLOUR_CONFLICT);
  cairo_destroy (cr);

  g_autoptr (GdkTexture) texture = piena_texture_new (surface);
  gtk_picture_set_paintable (picture, GDK_PAINTABLE (texture));
  cairo_surface_destroy (surface);
}

/* What has no place, such as a layer, is shown by the whole map. */
static void
show_sides (PienaConflictCard *self, const Sides *sides)
{
  const PienaGrid *grid = piena_map_get_grid (sides->ours);
  guint object =
      sides->site->fields->len ? g_array_index (sides->site->fields, PienaFieldConflict, 0).object : 0;
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (PienaChangeMark));

  piena_marks_add_object (moved, sides->theirs, object);

  PienaRect rect =
      piena_rect_union (piena_marks_get_bounds (sides->marks, grid), piena_marks_get_bounds (moved, grid));
  if (piena_map_get_object (piena_page_get_map (self->page), object))
    rect = piena_rect_union (
        rect, piena_scene_get_object_bounds (piena_page_get_scene (self->page),
                                             piena_map_get_object (piena_page_get_map (self->page), object)));
  rect = piena_rect_is_empty (rect) ? piena_canvas_get_extent (piena_page_get_canvas (self->page))
                                    : piena_rect_grow (rect, grid->cell_height);
  show_side (self->our_picture, self->page, sides->ours, rect, sides->marks);
  show_side (self->their_picture, self->page, sides->theirs, rect, moved->len ? moved : sides->marks);
}

static void
their_map_made (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Sides *sides = data;
  PienaConflictCard *self = piena_page_get_feature (sides->page, PIENA_TYPE_CONFLICT_CARD);

  if (piena_page_is_open (sides->page) && self->serial == sides->serial)
    show_sides (self, sides);
  piena_conflict_site_free (sides->site);
  g_array_unref (sides->marks);
  g_clear_object (&sides->file);
  g_object_unref (sides->ours);
  g_object_unref (sides->theirs);
  g_object_unref (sides->page);
}

static void
ask_for_pictures (PienaConflictCard *self, PienaConflictSite *site)
{
  PienaWindow *window = piena_page_get_window (self->page);
  g_autoptr (GPtrArray) one = g_ptr_array_new ();

  if (!window || piena_jobs_are_closing (window))
    return;
  g_ptr_array_add (one, site);

  Sides sides = { g_object_ref (self->page), ++self->serial, piena_conflict_sites_join (one, NULL, NULL),
                  g_array_ref (site->marks) };
  g_set_object (&sides.file, piena_document_get_file (piena_page_get_document (self->page)));
  sides.ours = piena_history_copy_map (piena_page_get_history (self->page));
  sides.theirs = piena_map_copy (sides.ours);
  piena_job_run (window, _ ("Drawing the other side…"), make_their_map, their_map_made,
                 g_memdup2 (&sides, sizeof sides));
}

static void
show_site (PienaConflictCard *self)
{
  PienaCanvas *canvas = piena_page_get_canvas (self->page);
  gboolean shows = self->sites->len > 0 && !self->is_put_away && !piena_canvas_get_mode (canvas);

  gtk_widget_set_visible (GTK_WIDGET (self), shows);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (!shows)
    return;

  PienaConflictSite *site = self->sites->pdata[self->position];
  g_autoptr (PienaMap) map = piena_history_snapshot (piena_page_get_history (self->page));
  g_autofree char *title = g_strdup_printf (_ ("Conflict %u of %u"), self->position + 1, self->sites->len);
  g_autofree char *message = piena_conflict_site_describe (site, map);
  g_autofree char *ours = piena_conflict_site_describe_side (site, FALSE, map);
  g_autofree char *theirs = piena_conflict_site_describe_side (site, TRUE, map);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->message, message);
  gtk_label_set_text (self->our_value, ours);
  gtk_label_set_text (self->their_value, theirs);
  ask_for_pictures (self, site);
}

static void
list_sites (PienaConflictCard *self)
{
  g_autoptr (PienaMap) map = piena_history_snapshot (piena_page_get_history (self->page));

  g_ptr_array_unref (self->sites);
  self->sites = piena_map_list_conflict_sites (map);
  self->position = self->position < self->sites->len ? self->position : 0;
  show_site (self);
}

static void
go_to_site (PienaConflictCard *self)
{
  int height;

  gtk_widget_measure (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  if (self->sites->len > 0)
    piena_page_show_marks (self->page, ((PienaConflictSite *) self->sites->pdata[self->position])->marks,
                           height);
}

static void
step (PienaConflictCard *self, guint by)
{
  self->position = (self->position + by) % MAX (self->sites->len, 1);
  show_site (self);
  go_to_site (self);
}

static void
go_back (PienaConflictCard *self)
{
  step (self, self->sites->len - 1);
}

static void
go_on (PienaConflictCard *self)
{
  step (self, 1);
}

static void
put_away (PienaConflictCard *self)
{
  self->is_put_away = TRUE;
  show_site (self);
}

static PienaConflictSite *
join_chosen (PienaConflictCard *self)
{
  PienaEditor *editor = piena_page_get_editor (self->page);
  Scope scope = gtk_drop_down_get_selected (self->scope);
  g_autoptr (GPtrArray) one = g_ptr_array_new ();

  if (scope == SCOPE_SELECTION)
    return piena_conflict_sites_join (self->sites, piena_editor_get_cells (editor),
                                      piena_editor_get_objects (editor));
  g_ptr_array_add (one, self->sites->pdata[self->position]);
  return piena_conflict_sites_join (scope == SCOPE_ALL ? self->sites : one, NULL, NULL);
}

static void
side_clicked (PienaConflictCard *self, GtkWidget *button)
{
  if (self->sites->len == 0)
    return;

  g_autoptr (PienaConflictSite) site = join_chosen (self);
  if (site->cells->len + site->fields->len == 0)
    return piena_window_say (piena_page_get_window (self->page),
                             _ ("Select the cells or objects that have the conflicts."));
  piena_page_settle_site (self->page, site, button == self->their_button);
  if (gtk_drop_down_get_selected (self->scope) == SCOPE_ONE)
    go_to_site (self);
}

static void
draw_overlay (PienaConflictCard *self, cairo_t *cr)
{
  for (guint i = 0; i < self->sites->len && !piena_canvas_get_mode (piena_page_get_canvas (self->page)); i++)
    piena_marks_draw (((PienaConflictSite *) self->sites->pdata[i])->marks, cr,
                      piena_map_get_grid (piena_page_get_map (self->page)), PIENA_COLOUR_CONFLICT,
                      i == self->position);
}

static void
piena_conflict_card_finalize (GObject *object)
{
  g_ptr_array_unref (PIENA_CONFLICT_CARD (object)->sites);
  G_OBJECT_CLASS (piena_conflict_card_parent_class)->finalize (object);
}

static void
piena_conflict_card_class_init (PienaConflictCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_conflict_card_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/conflicts/conflict-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, title);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, message);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, our_value);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, their_value);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, our_picture);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, their_picture);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, their_button);
  gtk_widget_class_bind_template_child (widget_class, PienaConflictCard, scope);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, go_on);
  gtk_widget_class_bind_template_callback (widget_class, put_away);
  gtk_widget_class_bind_template_callback (widget_class, side_clicked);
}

static void
piena_conflict_card_init (PienaConflictCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self->our_picture), PICTURE_WIDTH, PICTURE_HEIGHT);
  self->sites = g_ptr_array_new ();
}

static gboolean
has_conflicts (PienaPage *page)
{
  g_autoptr (GArray) fields = piena_map_list_field_conflicts (piena_page_get_map (page));

  return piena_map_get_info (piena_page_get_map (page))->conflicts || fields->len > 0;
}

static void
history_changed (PienaConflictCard *self)
{
  if (piena_page_is_open (self->page) && (self->sites->len > 0 || has_conflicts (self->page)))
    list_sites (self);
}

/* Nearly no map has conflicts, so the card is made when the first is found. The check also follows the
 * project's file and shared palettes, which change without a step. */
static void
check_finished (PienaPage *page)
{
  PienaConflictCard *self = piena_page_get_feature (page, PIENA_TYPE_CONFLICT_CARD);
  PienaCanvas *canvas = piena_page_get_canvas (page);

  if (!self && piena_page_is_open (page) && has_conflicts (page))
    {
      self = g_object_new (PIENA_TYPE_CONFLICT_CARD, NULL);
      self->page = page;
      piena_page_add_feature (page, self);
      gtk_overlay_add_overlay (piena_page_get_overlay (page), GTK_WIDGET (self));
      g_signal_connect_object (canvas, "draw-overlay", G_CALLBACK (draw_overlay), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (canvas, "mode-changed", G_CALLBACK (history_changed), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (history_changed), self,
                               G_CONNECT_SWAPPED);
      list_sites (self);
      go_to_site (self);
    }
  else if (self)
    history_changed (self);
  if (self && piena_page_is_open (page))
    piena_commands_update (piena_page_get_window (page));
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_signal_connect_object (piena_background_check_get (page), "finished", G_CALLBACK (check_finished), page,
                           G_CONNECT_SWAPPED);
}

static gboolean
can_show_conflicts (PienaPage *page)
{
  PienaConflictCard *self = piena_page_get_feature (page, PIENA_TYPE_CONFLICT_CARD);

  return self && self->sites->len > 0;
}

static void
show_conflicts (PienaWindow *window, PienaPage *page)
{
  PienaConflictCard *self = piena_page_get_feature (page, PIENA_TYPE_CONFLICT_CARD);

  self->is_put_away = FALSE;
  step (self, 0);
  gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

void
piena_conflicts_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "show-conflicts", N_ ("Settle Con_flicts"), "compare.git", NULL, show_conflicts, can_show_conflicts,
  };

  piena_commands_add (window, &command, 1);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
}
