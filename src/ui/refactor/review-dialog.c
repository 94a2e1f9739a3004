#include "ui/refactor/review-dialog.h"

#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define WIDTH 480
#define LIST_HEIGHT 280
#define SHOWN_WARNINGS 3

typedef struct
{
  PienaAnswerFunc func;
  gpointer data;
  int answer;
} Review;

static void
accepted (Review *review)
{
  review->answer = 1;
}

static void
closed (GtkWidget *dialog, Review *review)
{
  g_signal_handlers_disconnect_by_data (dialog, review);
  review->func (review->answer, review->data);
  g_free (review);
}

static GtkWidget *
label_new (const char *text, gboolean wraps)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", wraps, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "ellipsize",
                       wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, NULL);
}

static GtkWidget *
make_row (const PienaTouchedFile *file)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 6,
                                 "margin-end", 6, "margin-top", 2, "margin-bottom", 2, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), label_new (file->path, FALSE));
  if (file->detail)
    {
      GtkWidget *detail = label_new (file->detail, FALSE);

      gtk_widget_add_css_class (detail, "dim-label");
      gtk_widget_set_tooltip_text (row, file->detail);
      gtk_box_append (GTK_BOX (box), detail);
    }
  return row;
}

static GtkWidget *
make_list (const GArray *files)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  for (guint i = 0; i < files->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list), make_row (&g_array_index (files, PienaTouchedFile, i)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Files that change"), -1);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "has-frame", TRUE, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", LIST_HEIGHT,
                       "vexpand", TRUE, NULL);
}

static void
add_warnings (GtkBox *box, const GPtrArray *warnings)
{
  guint n_more = warnings->len - MIN (warnings->len, SHOWN_WARNINGS);
  g_autofree char *more =
      g_strdup_printf (ngettext ("There is %u more warning.", "There are %u more warnings.", n_more), n_more);

  for (guint i = 0; i < MIN (warnings->len, SHOWN_WARNINGS + 1); i++)
    {
      GtkWidget *label = label_new (i < SHOWN_WARNINGS ? warnings->pdata[i] : more, TRUE);

      gtk_widget_add_css_class (label, "warning");
      gtk_box_append (box, label);
    }
}

void
piena_review_dialog_present (GtkWidget *parent, PienaProjectChange *change, PienaChangePlan *plan,
                             PienaAnswerFunc func, gpointer data)
{
  const GArray *files = piena_change_plan_get_files (plan);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  PienaDialog *dialog =
      piena_dialog_new (piena_project_change_get_label (change), _ ("C_hange"), GTK_WIDGET (box));
  Review *review = g_memdup2 (&(Review){ func, data, 0 }, sizeof (Review));
  g_autofree char *heading =
      g_strdup_printf (ngettext ("This changes %u file.", "This changes %u files.", files->len), files->len);
  GtkWidget *title = label_new (heading, TRUE);
  GtkWidget *hint = label_new (
      _ ("The files are written at once, and Edit → Undo restores them. Other unsaved work stays unsaved."),
      TRUE);

  gtk_widget_add_css_class (title, "heading");
  gtk_widget_add_css_class (hint, "dim-label");
  gtk_box_append (box, title);
  if (piena_project_change_get_note (change))
    gtk_box_append (box, label_new (piena_project_change_get_note (change), TRUE));
  gtk_box_append (box, make_list (files));
  add_warnings (box, piena_change_plan_get_warnings (plan));
  gtk_box_append (box, hint);
  gtk_widget_set_size_request (GTK_WIDGET (box), WIDTH, -1);
  g_signal_connect_swapped (dialog, "accepted", G_CALLBACK (accepted), review);
  g_signal_connect_after (dialog, "unrealize", G_CALLBACK (closed), review);
  gtk_window_set_focus (GTK_WINDOW (dialog), gtk_window_get_default_widget (GTK_WINDOW (dialog)));
  piena_dialog_present (dialog, parent);
}
