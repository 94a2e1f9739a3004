#include "ui/compare/changes-panel.h"

#include "ui/compare/page-comparison.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_CHANGES_PANEL (piena_changes_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaChangesPanel, piena_changes_panel, PIENA, CHANGES_PANEL, GtkBox)

struct _PienaChangesPanel
{
  GtkBox parent_instance;
  GtkLabel *summary;
  GtkListView *list;
  GtkStringList *rows; /* the list owns these two */
  GtkSingleSelection *selection;
  GSignalGroup *signals; /* of the comparison that is shown */
  PienaWindow *window;
};

G_DEFINE_FINAL_TYPE (PienaChangesPanel, piena_changes_panel, GTK_TYPE_BOX)

static PienaPageComparison *
get_comparison (PienaChangesPanel *self)
{
  return piena_page_comparison_get (piena_window_get_page (self->window));
}

static void
row_selected (PienaChangesPanel *self)
{
  if (get_comparison (self))
    piena_page_comparison_go_to (get_comparison (self), gtk_single_selection_get_selected (self->selection));
}

static void
show_position (PienaChangesPanel *self)
{
  guint position = piena_page_comparison_get_position (get_comparison (self));

  gtk_single_selection_set_selected (self->selection, position);
  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
}

static char *
summarize (const GPtrArray *differences, const char *title)
{
  if (!differences)
    return g_strdup (_ ("Comparing…"));
  if (differences->len == 0)
    return g_strdup_printf (_ ("No changes from “%s”"), title);
  return g_strdup_printf (ngettext ("%u change from “%s”", "%u changes from “%s”", differences->len),
                          differences->len, title);
}

static void
show_rows (PienaChangesPanel *self)
{
  PienaPageComparison *comparison = get_comparison (self);
  const GPtrArray *differences = piena_page_comparison_get_differences (comparison);
  g_autofree char *summary = summarize (differences, piena_page_comparison_get_title (comparison));
  g_autofree const char **texts = g_new0 (const char *, (differences ? differences->len : 0) + 1);

  for (guint i = 0; differences && i < differences->len; i++)
    texts[i] = ((const PienaDifference *) differences->pdata[i])->text;
  gtk_label_set_text (self->summary, summary);
  g_signal_handlers_block_by_func (self->selection, row_selected, self);
  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)), texts);
  show_position (self);
  g_signal_handlers_unblock_by_func (self->selection, row_selected, self);
}

static void
follow_page (PienaChangesPanel *self)
{
  PienaPageComparison *comparison = get_comparison (self);

  g_signal_group_set_target (self->signals, comparison);
  piena_window_set_panel_visible (self->window, GTK_WIDGET (self), comparison != NULL);
  if (comparison)
    show_rows (self);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "label",
                                         gtk_string_object_get_string (gtk_list_item_get_item (item)),
                                         "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                         "max-width-chars", 20, "margin-start", 6, "margin-end", 6, NULL));
}

static void
piena_changes_panel_dispose (GObject *object)
{
  g_clear_object (&PIENA_CHANGES_PANEL (object)->signals);
  G_OBJECT_CLASS (piena_changes_panel_parent_class)->dispose (object);
}

static void
piena_changes_panel_class_init (PienaChangesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_changes_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/compare/changes-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaChangesPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, PienaChangesPanel, list);
}

static void
piena_changes_panel_init (PienaChangesPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->rows));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  gtk_single_selection_set_can_unselect (self->selection, TRUE);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (row_selected), self,
                           G_CONNECT_SWAPPED);
  g_object_unref (self->selection);

  /* A group looks its signals up at once, so the class must have made them. */
  g_type_class_unref (g_type_class_ref (PIENA_TYPE_PAGE_COMPARISON));
  self->signals = g_signal_group_new (PIENA_TYPE_PAGE_COMPARISON);
  g_signal_group_connect_swapped (self->signals, "changed", G_CALLBACK (show_rows), self);
  g_signal_group_connect_swapped (self->signals, "stepped", G_CALLBACK (show_position), self);
}

void
piena_changes_panel_attach (PienaWindow *window)
{
  PienaChangesPanel *self = g_object_new (PIENA_TYPE_CHANGES_PANEL, NULL);

  self->window = window;
  piena_window_add_feature (window, self);
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Changes"));
  piena_window_follow (window, "page-changed", G_CALLBACK (follow_page), self);
}

void
piena_changes_panel_show (PienaWindow *window)
{
  PienaChangesPanel *self = piena_window_get_feature (window, PIENA_TYPE_CHANGES_PANEL);

  follow_page (self);
  if (get_comparison (self))
    piena_window_show_panel (window, GTK_WIDGET (self));
}
