/* The commands for maps that come from elsewhere, and the notice that files are missing. */
#include "document/missing.h"
#include "edit/palette/art-references.h"
#include "ui/features.h"
#include "ui/shell/commands.h"
#include "ui/tiled/dialogs.h"

#include <glib/gi18n.h>

#define NOTICE "missing-files"
#define WATCH "missing-files-watch"
#define FILE_CHANGES                                                                                         \
  (PIENA_CHANGE_PALETTES | PIENA_CHANGE_PALETTE_INFO | PIENA_CHANGE_ELEMENTS | PIENA_CHANGE_LAYER_INFO)

/* Belongs to a page. */
typedef struct
{
  guint count;      /* as the notice last said; one that the user closed returns only when this changes */
  gboolean had_any; /* only then can an edit or an undo change the count */
  gboolean is_counting, is_stale;
} Watch;

static void count_files (PienaPage *page);

static void
count_in_thread (GTask *task, gpointer source, gpointer map, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) missing = piena_list_missing_files (map);

  g_task_return_int (task, missing->len);
}

static void
counted (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (PienaPage) page = data;
  Watch *watch = g_object_get_data (G_OBJECT (page), WATCH);
  guint count = g_task_propagate_int (G_TASK (result), NULL);

  watch->is_counting = FALSE;
  if (!gtk_widget_get_root (GTK_WIDGET (page)))
    return;

  g_autofree char *text = g_strdup_printf (ngettext ("%u file that this map needs is missing.",
                                                     "%u files that this map needs are missing.", count),
                                           count);
  if (count == 0)
    piena_page_withdraw_notice (page, NOTICE);
  else if (count != watch->count)
    piena_page_show_notice (page, NOTICE, text, _ ("Show Missing Files"), "win.missing-files");

  /* What reading the map warned of is out of date by now. */
  if (count < watch->count)
    piena_page_withdraw_notice (page, "warnings");
  watch->count = count;
  watch->had_any |= count > 0;
  if (watch->is_stale)
    count_files (page);
}

static void
count_files (PienaPage *page)
{
  Watch *watch = g_object_get_data (G_OBJECT (page), WATCH);

  watch->is_stale = watch->is_counting;
  if (watch->is_counting)
    return;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, counted, g_object_ref (page));
  watch->is_counting = TRUE;
  g_task_set_task_data (task, piena_map_copy_references (piena_page_get_map (page)), g_object_unref);
  g_task_run_in_thread (task, count_in_thread);
}

static void
follow_change (PienaPage *page, const PienaChange *change)
{
  const Watch *watch = g_object_get_data (G_OBJECT (page), WATCH);

  if (watch->had_any && change->flags & FILE_CHANGES)
    count_files (page);
}

static void
watch_page (PienaWindow *window, PienaPage *page)
{
  g_object_set_data_full (G_OBJECT (page), WATCH, g_new0 (Watch, 1), g_free);
  g_signal_connect_object (piena_page_get_map (page), "changed", G_CALLBACK (follow_change), page,
                           G_CONNECT_SWAPPED);
  count_files (page);
}

static const PienaCommand commands[] = {
  { .name = "missing-files",
    .label = N_ ("_Missing Files…"),
    .sections = "map.files",
    .run = piena_missing_dialog_present },
  { .name = "sort-by-depth",
    .label = N_ ("_Sort by Depth…"),
    .sections = "layer.state",
    .run = piena_depth_dialog_present,
    .enabled = piena_depth_dialog_has_layers },
};

void
piena_tiled_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "page-added", G_CALLBACK (watch_page), NULL);
}
