#include "ui/help/shortcuts.h"

#include "ui/shell/commands.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define COLUMNS 3

/* Each lists the commands whose first section begins with the prefix; the last takes what is left. */
static const struct
{
  const char *prefix, *title;
  int column;
} groups[] = {
  { "file.", N_ ("File"), 0 },       { "edit.", N_ ("Edit"), 0 }, { "tools.", N_ ("Tools"), 1 },
  { "layer.", N_ ("Layer"), 1 },     { "view.", N_ ("View"), 2 }, { "map.", N_ ("Map"), 2 },
  { "project.", N_ ("Project"), 0 }, { "", N_ ("General"), 2 },
};

static const struct
{
  const char *what, *how;
} gestures[] = {
  { N_ ("Pan"), N_ ("Middle drag, or Space and drag") },
  { N_ ("Zoom at the pointer"), N_ ("Ctrl and wheel, or pinch") },
  { N_ ("Pick from the map"), N_ ("Right click") },
  { N_ ("Capture a stamp"), N_ ("Right drag") },
  { N_ ("Move the pointer by a cell"), N_ ("Arrow keys") },
  { N_ ("Click, or hold to drag"), N_ ("Enter") },
  { N_ ("Cancel the gesture"), N_ ("Escape") },
  { N_ ("Leave the map"), N_ ("Ctrl+Tab") },
  { N_ ("Walk, in play"), N_ ("Arrow keys, or W, A, S and D") },
  { N_ ("Use what is near, in play"), N_ ("Enter") },
};

static guint
group_of (const PienaCommandItem *item)
{
  guint group = 0;

  while (!g_str_has_prefix (item->sections ?: "", groups[group].prefix))
    group++;
  return group;
}

static void
add_row (PienaForm *form, const char *what, const char *how)
{
  GtkWidget *keys = g_object_new (GTK_TYPE_LABEL, "label", how, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (keys, "dim-label");
  piena_form_add (form, what, NULL, keys);
}

static void
show_shortcuts (PienaWindow *window, PienaPage *page)
{
  const GArray *items = piena_commands_get_items (window);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 28, "margin-end", 16, NULL);
  PienaForm *columns[COLUMNS];

  for (int i = 0; i < COLUMNS; i++)
    gtk_box_append (GTK_BOX (box), GTK_WIDGET (columns[i] = piena_form_new ()));
  for (guint group = 0; group < G_N_ELEMENTS (groups); group++)
    {
      PienaForm *form = columns[groups[group].column];

      piena_form_add_heading (form, _ (groups[group].title));
      for (guint i = 0; i < items->len; i++)
        {
          const PienaCommandItem *item = &g_array_index (items, PienaCommandItem, i);
          g_autofree char *keys =
              item->keys && group_of (item) == group ? piena_keys_dup_label (item->keys) : NULL;

          if (keys)
            add_row (form, item->label, keys);
        }
    }
  piena_form_add_heading (columns[COLUMNS - 1], _ ("On the Map"));
  for (guint i = 0; i < G_N_ELEMENTS (gestures); i++)
    add_row (columns[COLUMNS - 1], _ (gestures[i].what), _ (gestures[i].how));

  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "propagate-natural-width", TRUE,
                                      "max-content-width", 1180, "min-content-height", 560, NULL);
  piena_dialog_present (piena_dialog_new (_ ("Keyboard Shortcuts"), NULL, scroller),
                        piena_window_get_content (window));
}

void
piena_shortcuts_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "shortcuts", N_ ("_Keyboard Shortcuts"), "help.docs", "<Control>question", show_shortcuts,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
