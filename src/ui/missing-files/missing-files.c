#include "ui/missing-files/missing-files.h"

#include "base/parallel.h"
#include "document/missing.h"
#include "edit/palette/art-references.h"
#include "ui/missing-files/missing-dialog.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

#define NOTICE "missing-files"
#define FILE_CHANGES                                                                                         \
  (PIENA_CHANGE_PALETTES | PIENA_CHANGE_PALETTE_INFO | PIENA_CHANGE_ELEMENTS | PIENA_CHANGE_LAYERS           \
   | PIENA_CHANGE_LAYER_INFO)

G_DECLARE_FINAL_TYPE (PienaMissingNotice, piena_missing_notice, PIENA, MISSING_NOTICE, GObject)

/* Keeps one page's notice up to date. */
struct _PienaMissingNotice
{
  GObject parent_instance;
  PienaPage *page;
  guint count;       /* as the notice last said; one that the user closed returns only when this changes */
  gboolean is_stale; /* the map or its files have changed since the last count began */
  gboolean is_counting;
};

G_DEFINE_FINAL_TYPE (PienaMissingNotice, piena_missing_notice, G_TYPE_OBJECT)

typedef struct
{
  PienaMap *map;
  guint count;
} Counting;

static void
counting_free (gpointer counting)
{
  g_object_unref (((Counting *) counting)->map);
  g_free (counting);
}

static gboolean
run_counting (gpointer data, GError **error)
{
  Counting *counting = data;
  g_autoptr (GPtrArray) missing = piena_list_missing_files (counting->map);

  counting->count = missing->len;
  return TRUE;
}

static void count_if_stale (PienaMissingNotice *self);

static void
counted (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaMissingNotice *self = PIENA_MISSING_NOTICE (source);
  g_autoptr (PienaPage) page = data;
  guint count = ((Counting *) g_task_get_task_data (G_TASK (result)))->count;

  self->is_counting = FALSE;
  if (!piena_page_is_open (page))
    return;

  g_autofree char *text = g_strdup_printf (ngettext ("%u file that this map needs is missing.",
                                                     "%u files that this map needs are missing.", count),
                                           count);
  if (count == 0)
    piena_page_withdraw_notice (page, NOTICE);
  else if (count != self->count)
    piena_page_show_notice (page, NOTICE, text, _ ("Show Missing Files"), "win.missing-files");

  /* What reading the map warned of is out of date by now. */
  if (count < self->count)
    piena_page_withdraw_notice (page, "warnings");
  self->count = count;
  count_if_stale (self);
}

static void
count_if_stale (PienaMissingNotice *self)
{
  if (!self->is_stale || self->is_counting)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, counted, g_object_ref (self->page));
  Counting counting = { .map = piena_map_copy_references (piena_page_get_map (self->page)) };

  self->is_stale = FALSE;
  self->is_counting = TRUE;
  g_task_set_task_data (task, g_memdup2 (&counting, sizeof counting), counting_free);
  piena_task_run (task, run_counting);
}

/* The count waits for the end of the step, as a drag changes the map many times. */
static void
map_changed (PienaMissingNotice *self, const PienaChange *change)
{
  self->is_stale |= (change->flags & FILE_CHANGES) != 0;
}

static void
count_again (PienaMissingNotice *self)
{
  self->is_stale = TRUE;
  count_if_stale (self);
}

static void
piena_missing_notice_class_init (PienaMissingNoticeClass *klass)
{
}

static void
piena_missing_notice_init (PienaMissingNotice *self)
{
}

static void
watch_page (PienaWindow *window, PienaPage *page)
{
  PienaMissingNotice *self = g_object_new (piena_missing_notice_get_type (), NULL);

  self->page = page;
  piena_page_add_feature (page, self);
  g_signal_connect_object (piena_page_get_map (page), "changed", G_CALLBACK (map_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (count_if_stale), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_art (page), "changed", G_CALLBACK (count_again), self,
                           G_CONNECT_SWAPPED);
  count_again (self);
}

void
piena_missing_files_attach (PienaWindow *window)
{
  static const PienaCommand command = { .name = "missing-files",
                                        .label = N_ ("_Missing Files…"),
                                        .sections = "map.files",
                                        .run = piena_missing_dialog_present };

  piena_commands_add (window, &command, 1);
  g_signal_connect (window, "page-added", G_CALLBACK (watch_page), NULL);
}
