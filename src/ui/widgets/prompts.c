#include "ui/widgets/prompts.h"

#include "ui/widgets/lifetime.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_LABEL_LENGTH 800 /* characters */

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct
{
  PienaAnswerFunc func;
  gpointer data;
} Question;

static void
answered (GtkWindow *dialog, int response, gpointer data)
{
  g_autofree Question *question = data;

  g_signal_handlers_disconnect_by_data (dialog, question);
  gtk_window_destroy (dialog);
  if (question->func)
    question->func (MAX (response, 0), question->data);
}

static void
cancel_question (GtkDialog *dialog)
{
  gtk_dialog_response (dialog, GTK_RESPONSE_CANCEL);
}

/* A long text scrolls: as a label it would outgrow the screen, and GTK would take seconds to wrap it. */
static void
set_body (GtkMessageDialog *dialog, const char *body)
{
  if (g_utf8_strlen (body, -1) <= MAX_LABEL_LENGTH)
    {
      gtk_message_dialog_format_secondary_text (dialog, "%s", body);
      return;
    }

  GtkTextView *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                    "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (view), body, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Details"), -1);
  gtk_box_append (GTK_BOX (gtk_message_dialog_get_message_area (dialog)),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-width", 560,
                                "min-content-height", 280, "has-frame", TRUE, NULL));
}

static GtkWidget *
show_question (GtkWidget *parent, const char *heading, const char *body, const char *const *buttons,
               PienaAnswerFunc func, gpointer data)
{
  GtkWidget *dialog = gtk_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)),
                                              GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                              GTK_MESSAGE_OTHER, GTK_BUTTONS_NONE, "%s", heading);
  Question question = { func, data };

  set_body (GTK_MESSAGE_DIALOG (dialog), body ?: "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (dialog), GTK_ACCESSIBLE_PROPERTY_LABEL, heading, -1);
  for (int i = 0; buttons[i]; i++)
    {
      gboolean destructive = buttons[i][0] == '!';
      GtkWidget *button = gtk_dialog_add_button (GTK_DIALOG (dialog), buttons[i] + destructive, i);

      if (destructive)
        gtk_widget_add_css_class (button, "destructive-action");
      else
        gtk_dialog_set_default_response (GTK_DIALOG (dialog), i);
    }
  g_signal_connect (dialog, "response", G_CALLBACK (answered), g_memdup2 (&question, sizeof question));
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

void
piena_prompt_ask (GtkWidget *parent, const char *heading, const char *body, const char *const *buttons,
                  PienaAnswerFunc func, gpointer data)
{
  GCancellable *lifetime = piena_widget_get_dialog_lifetime (parent);
  GtkWidget *dialog = show_question (parent, heading, body, buttons, func, data);

  if (lifetime)
    g_signal_connect_object (lifetime, "cancelled", G_CALLBACK (cancel_question), dialog, G_CONNECT_SWAPPED);
}

void
piena_prompt_error (GtkWidget *parent, const char *heading, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_autofree char *body = g_utf8_make_valid (error->message, -1);
  show_question (parent, heading, body, (const char *const[]){ _ ("_Close"), NULL }, NULL, NULL);
}

typedef struct
{
  GtkWidget *parent;
  GListStore *files;
  GtkNativeDialog *chooser;
  GCancellable *lifetime; /* or NULL */
  GtkFileFilter *filters[PIENA_MAX_FILTERS];
  const char *extension, *filter_extensions[PIENA_MAX_FILTERS]; /* interned */
  PienaChosenFunc func;
  gpointer data;
} Request;

/* A chooser may be another program's window. */
static guint n_choosers;

gboolean
piena_prompt_is_open (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (gtk_window_get_modal (link->data) && gtk_widget_get_visible (link->data))
      return TRUE;
  return n_choosers > 0;
}

static void
finish_request (int accepted, gpointer data)
{
  g_autofree Request *request = data;

  request->func (accepted ? G_LIST_MODEL (request->files) : NULL, request->data);
  g_object_unref (request->files);
  g_object_unref (request->parent);
  g_clear_object (&request->lifetime);
}

/* The chooser has asked about replacing only the name as it was typed. */
static void
add_extension (Request *request, const char *extension)
{
  g_autoptr (GFile) typed = g_list_model_get_item (G_LIST_MODEL (request->files), 0);
  g_autoptr (GFile) folder = g_file_get_parent (typed);
  g_autofree char *name = g_file_get_basename (typed);

  if (!folder || strchr (name, '.'))
    {
      finish_request (TRUE, request);
      return;
    }

  g_autofree char *full_name = g_strconcat (name, extension, NULL);
  g_autoptr (GFile) file = g_file_get_child (folder, full_name);
  g_list_store_splice (request->files, 0, 1, (gpointer *) &file, 1);
  if (!g_file_query_exists (file, NULL))
    {
      finish_request (TRUE, request);
      return;
    }

  g_autofree char *shown = g_filename_display_name (full_name);
  g_autofree char *heading = g_strdup_printf (_ ("Replace “%s”?"), shown);
  g_autofree char *replace = g_strconcat ("!", _ ("_Replace"), NULL);
  piena_prompt_ask (request->parent, heading, _ ("A file with this name exists. Its contents will be lost."),
                    (const char *const[]){ _ ("_Cancel"), replace, NULL }, finish_request, request);
}

/* The extension of the format whose filter is chosen. */
static const char *
get_extension (const Request *request)
{
  GtkFileFilter *filter = gtk_file_chooser_get_filter (GTK_FILE_CHOOSER (request->chooser));

  for (guint i = 0; i < PIENA_MAX_FILTERS; i++)
    if (filter && filter == request->filters[i] && request->filter_extensions[i])
      return request->filter_extensions[i];
  return request->extension;
}

static void
chosen (Request *request, int response)
{
  g_autoptr (GObject) chooser = G_OBJECT (request->chooser);
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser)) : NULL;
  guint count = files ? g_list_model_get_n_items (files) : 0;

  n_choosers--;
  if (request->lifetime)
    g_signal_handlers_disconnect_by_data (request->lifetime, request);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      g_list_store_append (request->files, file);
    }
  if (count == 1 && request->extension)
    add_extension (request, get_extension (request));
  else
    finish_request (count > 0, request);
}

static void
cancel_chooser (Request *request)
{
  gtk_native_dialog_hide (request->chooser);
  chosen (request, GTK_RESPONSE_CANCEL);
}

void
piena_prompt_files (GtkWidget *parent, const PienaChoice *choice, PienaChosenFunc func, gpointer data)
{
  GtkFileChooserAction action = choice->mode == PIENA_CHOOSE_SAVE     ? GTK_FILE_CHOOSER_ACTION_SAVE
                                : choice->mode == PIENA_CHOOSE_FOLDER ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                                      : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new (choice->title, GTK_WINDOW (gtk_widget_get_root (parent)), action,
                                   choice->mode == PIENA_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  Request *request = g_new (Request, 1);

  *request = (Request){ .parent = g_object_ref (parent),
                        .files = g_list_store_new (G_TYPE_FILE),
                        .chooser = GTK_NATIVE_DIALOG (native),
                        .extension = g_intern_string (choice->extension),
                        .func = func,
                        .data = data };
  if (g_set_object (&request->lifetime, piena_widget_get_dialog_lifetime (parent)))
    g_signal_connect_swapped (request->lifetime, "cancelled", G_CALLBACK (cancel_chooser), request);
  gtk_file_chooser_set_select_multiple (chooser, choice->mode == PIENA_CHOOSE_OPEN_MANY);
  for (guint i = 0; i < G_N_ELEMENTS (choice->filters) && choice->filters[i]; i++)
    {
      request->filters[i] = choice->filters[i];
      request->filter_extensions[i] = g_intern_string (choice->filter_extensions[i]);
      gtk_file_chooser_add_filter (chooser, choice->filters[i]);
      g_object_unref (choice->filters[i]);
    }
  if (choice->folder)
    gtk_file_chooser_set_current_folder (chooser, choice->folder, NULL);
  if (choice->name && choice->mode == PIENA_CHOOSE_SAVE)
    gtk_file_chooser_set_current_name (chooser, choice->name);
  g_signal_connect_swapped (native, "response", G_CALLBACK (chosen), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  n_choosers++;
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}

GtkFileFilter *
piena_filter_new (const char *name, const char *const *extensions)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (int i = 0; extensions[i]; i++)
    gtk_file_filter_add_suffix (filter, extensions[i] + 1);
  return filter;
}

GtkFileFilter *
piena_filter_new_for_pictures (void)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Pictures"));
  gtk_file_filter_add_pixbuf_formats (filter);
  return filter;
}

GtkWidget *
piena_colour_button_new (guint32 colour)
{
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "modal", TRUE, NULL);

  piena_colour_button_set (button, colour);
  return button;
}

void
piena_colour_button_set (GtkWidget *button, guint32 colour)
{
  GdkRGBA rgba = { (colour >> 16 & 0xff) / 255.f, (colour >> 8 & 0xff) / 255.f, (colour & 0xff) / 255.f,
                   (colour >> 24) / 255.f };

  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (button), &rgba);
}

guint32
piena_colour_button_get (GtkWidget *button)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (button), &rgba);
  return (guint32) lroundf (rgba.alpha * 255) << 24 | (guint32) lroundf (rgba.red * 255) << 16
         | (guint32) lroundf (rgba.green * 255) << 8 | (guint32) lroundf (rgba.blue * 255);
}

GdkRGBA
piena_widget_get_colour (GtkWidget *widget)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  return colour;
}

gboolean
piena_widget_is_dark (GtkWidget *widget)
{
  GdkRGBA text = piena_widget_get_colour (widget);

  /* The light theme's text is a middle grey in a window that is not active. */
  return text.red + text.green + text.blue > 1.8f;
}

G_GNUC_END_IGNORE_DEPRECATIONS
