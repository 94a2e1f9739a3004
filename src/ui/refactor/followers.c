#include "ui/refactor/followers.h"

#include "base/links.h"
#include "project/change/map-changes.h"
#include "project/change/undo-stack.h"
#include "ui/refactor/apply.h"

#include <glib/gi18n.h>

#define NOTICE "followers"
#define SHOWN_MAPS 8

#define PIENA_TYPE_NAME_WATCH (piena_name_watch_get_type ())
G_DECLARE_FINAL_TYPE (PienaNameWatch, piena_name_watch, PIENA, NAME_WATCH, GObject)

struct _PienaNameWatch
{
  GObject parent_instance;
  PienaWindow *window;
  guint64 seen_state; /* of the current map */
  guint look_timer;

  /* A renaming that is still being typed. */
  PienaProjectChange *change; /* or NULL */
  PienaPage *page;
  guint64 state;
  GArray *renamed;       /* PienaRenamedObject */
  gboolean is_announced; /* the user has been shown the maps that follow */
};

G_DEFINE_FINAL_TYPE (PienaNameWatch, piena_name_watch, G_TYPE_OBJECT)

/* An edit that the other maps are about to follow. */
typedef struct
{
  PienaPage *page;
  guint64 state;
} Followed;

static gboolean
is_done (PienaPage *page, guint64 state)
{
  PienaHistory *history = piena_page_get_history (page);
  int position = piena_history_find_state (history, state);

  return position > 0 && position <= (int) piena_history_get_position (history);
}

static void
followed (PienaWindow *window, gboolean is_applied, gpointer data)
{
  g_autofree Followed *edit = data;
  g_autoptr (PienaPage) page = edit->page;

  if (!is_applied && piena_page_is_open (page) && is_done (page, edit->state))
    piena_page_show_notice (
        page, NOTICE, _ ("The other maps have not followed this edit, so they may aim at the wrong place."),
        NULL, NULL);
}

static Followed *
followed_new (PienaPage *page, guint64 state)
{
  return g_memdup2 (&(Followed){ g_object_ref (page), state }, sizeof (Followed));
}

static PienaProject *
get_project (PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);

  return piena_document_get_file (document) ? piena_document_get_project (document) : NULL;
}

static PienaProjectChange *
change_new (PienaPage *page)
{
  PienaHistory *history = piena_page_get_history (page);

  return piena_project_change_new (
      get_project (page), piena_history_get_label (history, piena_history_get_position (history) - 1));
}

void
piena_followers_follow_cells (PienaPage *page, const PienaGrid *old_grid, PienaTurn turn)
{
  if (!get_project (page) || (turn.quarters == 0 && turn.shift.pie == 0 && turn.shift.na == 0))
    return;

  PienaProjectChange *change = change_new (page);
  piena_project_change_follow_cells (change, piena_page_get_document (page), old_grid,
                                     piena_map_get_grid (piena_page_get_map (page)), turn);
  piena_project_change_set_note (
      change, _ ("Other maps name cells of this one. If you cancel, those do not move along."));
  piena_refactor_apply (piena_page_get_window (page), NULL, change, followed,
                        followed_new (page, piena_history_get_state (piena_page_get_history (page))));
}

/* Names */

/* A step that has been undone, merged with more letters, or closed unsaved needs no followers. */
static void
finish (PienaNameWatch *self)
{
  g_autoptr (PienaProjectChange) change = g_steal_pointer (&self->change);
  g_autoptr (PienaPage) page = g_steal_pointer (&self->page);

  if (!change)
    return;
  if (piena_page_is_open (page))
    piena_page_withdraw_notice (page, NOTICE);
  if (!is_done (page, self->state)
      || (!piena_page_is_open (page) && piena_document_is_modified (piena_page_get_document (page))))
    return;
  piena_history_seal (piena_page_get_history (page));
  if (self->is_announced)
    piena_refactor_apply_at_once (self->window, g_steal_pointer (&change), followed,
                                  followed_new (page, self->state));
  else
    piena_refactor_apply (self->window, NULL, g_steal_pointer (&change), followed,
                          followed_new (page, self->state));
}

static gboolean
aims_at (const PienaSummary *summary, GFile *file, const GArray *renamed)
{
  for (guint i = 0; summary && i < summary->links->len; i++)
    for (guint j = 0; j < renamed->len; j++)
      {
        const PienaSummaryLink *link = &g_array_index (summary->links, PienaSummaryLink, i);

        if (link->map
            && g_strcmp0 (link->target_name, g_array_index (renamed, PienaRenamedObject, j).old_name) == 0
            && piena_file_is_same (link->map, file))
          return TRUE;
      }
  return FALSE;
}

/* Returns whether the bar names all the maps. */
static gboolean
announce (PienaPage *page, const GArray *renamed)
{
  GListModel *maps = piena_project_get_maps (get_project (page));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (SHOWN_MAPS, NULL, TRUE);
  gboolean is_indexed = TRUE;

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);

      is_indexed &= piena_project_map_get_summary (map) != NULL;
      if (aims_at (piena_project_map_get_summary (map),
                   piena_document_get_file (piena_page_get_document (page)), renamed))
        g_ptr_array_add (paths, (gpointer) piena_project_map_get_path (map));
    }
  if (!is_indexed || paths->len == 0 || paths->len > SHOWN_MAPS)
    return FALSE;

  g_autofree char *list = g_strjoinv (C_ ("list separator", ", "), (char **) paths->pdata);
  g_autofree char *text = g_strdup_printf (
      ngettext ("Another map aims at the old name, and gets the new one when you finish typing: %s",
                "Other maps aim at the old name, and get the new one when you finish typing: %s", paths->len),
      list);
  piena_page_show_news (page, NOTICE, text, NULL, NULL);
  return TRUE;
}

/* The project's index may only be complete after the last letter. */
static void
announce_pending (PienaNameWatch *self)
{
  if (self->change && !self->is_announced && get_project (self->page))
    self->is_announced = announce (self->page, self->renamed);
}

static gboolean
is_typing (PienaNameWatch *self)
{
  return GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (self->window)));
}

/* A reload, or a project's own step, brings names that the other files have already. */
static GArray *
list_new_names (PienaPage *page, guint64 state)
{
  PienaProject *project = get_project (page);

  if (!project || !piena_document_is_modified (piena_page_get_document (page))
      || piena_undo_stack_owns_state (piena_project_get_undo_stack (project), state))
    return NULL;
  return piena_history_list_renamed_objects (piena_page_get_history (page));
}

static void
look (PienaNameWatch *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  guint64 state = page ? piena_history_get_state (piena_page_get_history (page)) : 0, seen = self->seen_state;

  g_clear_handle_id (&self->look_timer, g_source_remove);
  self->seen_state = state;
  if (state == seen)
    return;

  g_autoptr (GArray) renamed = state > seen ? list_new_names (page, state) : NULL;
  gboolean has_names = renamed && renamed->len > 0;
  if (has_names && self->change && !is_done (self->page, self->state))
    g_clear_pointer (&self->change, piena_project_change_free);
  else
    finish (self);
  if (!has_names)
    return;

  g_set_object (&self->page, page);
  self->state = state;
  self->change = change_new (page);
  piena_project_change_follow_names (self->change, piena_page_get_document (page), renamed);
  piena_project_change_set_note (self->change,
                                 _ ("Other maps aim at the old name. If you cancel, they keep it."));
  PIENA_SWAP (self->renamed, renamed);
  self->is_announced = FALSE;
  if (!is_typing (self))
    {
      finish (self);
      return;
    }
  g_signal_handlers_disconnect_by_func (get_project (page), announce_pending, self);
  g_signal_connect_object (get_project (page), "notify::indexing", G_CALLBACK (announce_pending), self,
                           G_CONNECT_SWAPPED);
  announce_pending (self);
}

static gboolean
look_later (gpointer self)
{
  PIENA_NAME_WATCH (self)->look_timer = 0;
  look (self);
  return G_SOURCE_REMOVE;
}

/* Whoever made the step has not finished with it yet. */
static void
history_changed (PienaNameWatch *self)
{
  if (!self->look_timer)
    self->look_timer = g_idle_add_full (G_PRIORITY_HIGH, look_later, self, NULL);
}

static void
page_changed (PienaNameWatch *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  finish (self);
  self->seen_state = page ? piena_history_get_state (piena_page_get_history (page)) : 0;
}

/* Asking for the maps starts the index, so that it is ready before a name is typed. */
static void
selection_changed (PienaNameWatch *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (page && get_project (page))
    piena_project_get_maps (get_project (page));
}

static void
document_changed (PienaNameWatch *self)
{
  if (self->change && !piena_document_is_modified (piena_page_get_document (self->page)))
    finish (self);
}

static void
piena_name_watch_finalize (GObject *object)
{
  PienaNameWatch *self = PIENA_NAME_WATCH (object);

  g_clear_handle_id (&self->look_timer, g_source_remove);
  g_clear_pointer (&self->change, piena_project_change_free);
  g_clear_pointer (&self->renamed, g_array_unref);
  g_clear_object (&self->page);
  G_OBJECT_CLASS (piena_name_watch_parent_class)->finalize (object);
}

static void
piena_name_watch_class_init (PienaNameWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_name_watch_finalize;
}

static void
piena_name_watch_init (PienaNameWatch *self)
{
}

static void
focus_changed (PienaNameWatch *self)
{
  if (gtk_window_get_application (GTK_WINDOW (self->window)))
    finish (self);
}

void
piena_followers_attach (PienaWindow *window)
{
  PienaNameWatch *self = g_object_new (PIENA_TYPE_NAME_WATCH, NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_window_follow (window, "history-changed", G_CALLBACK (history_changed), self);
  piena_window_follow (window, "page-changed", G_CALLBACK (page_changed), self);
  piena_window_follow (window, "selection-changed", G_CALLBACK (selection_changed), self);
  piena_window_follow (window, "document-changed", G_CALLBACK (document_changed), self);
  piena_window_follow (window, "notify::focus-widget", G_CALLBACK (focus_changed), self);
}
