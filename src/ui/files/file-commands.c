/* The File menu, and maps and projects dropped on the window. */
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static void
new_map (PienaWindow *window, PienaPage *page)
{
  piena_new_map_dialog_present (window, NULL);
}

static void
files_chosen (GListModel *files, gpointer window)
{
  g_autoptr (GPtrArray) maps = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; files && i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (maps, g_list_model_get_item (files, i));
  piena_files_open_all (window, (GFile **) maps->pdata, maps->len);
}

static void
open_map (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);
  PienaChoice choice = { .mode = PIENA_CHOOSE_OPEN_MANY,
                         .title = _ ("Open Map"),
                         .folder = folder,
                         .filters = { piena_files_make_filter (), piena_files_make_project_filter (),
                                      gtk_file_filter_new () } };

  gtk_file_filter_set_name (choice.filters[2], _ ("All Files"));
  gtk_file_filter_add_pattern (choice.filters[2], "*");
  piena_prompt_files (piena_window_get_content (window), &choice, files_chosen, window);
}

static void
open_sample (PienaWindow *window, PienaPage *page)
{
  piena_files_open_sample (window);
}

static void
open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (uri, NULL));

  piena_files_open (window, file, NULL, NULL);
}

static void
save (PienaWindow *window, PienaPage *page)
{
  piena_files_save (window, page, FALSE, NULL, NULL);
}

static void
save_as (PienaWindow *window, PienaPage *page)
{
  piena_files_save (window, page, TRUE, NULL, NULL);
}

static void
revert_answered (int answer, gpointer page)
{
  if (answer)
    piena_files_reload (piena_page_get_window (page), page, NULL, NULL);
}

static void
revert (PienaWindow *window, PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);
  g_autofree char *heading =
      g_strdup_printf (_ ("Revert “%s” to the saved file?"), piena_document_get_title (document));
  g_autofree char *label = g_strconcat ("!", _ ("_Revert"), NULL);

  if (piena_document_is_modified (document))
    piena_prompt_ask (GTK_WIDGET (window), heading,
                      _ ("Undo brings the unsaved changes back, until the map is closed."),
                      (const char *const[]){ _ ("_Cancel"), label, NULL }, revert_answered, page);
  else
    piena_files_reload (window, page, NULL, NULL);
}

static gboolean
has_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page)) != NULL;
}

static void
step_tab (PienaWindow *window, PienaPage *page, int step)
{
  guint count = piena_window_count_pages (window), at = 0;

  while (piena_window_get_nth_page (window, at) != page)
    at++;
  piena_window_set_page (window, piena_window_get_nth_page (window, (at + count + step) % count));
}

static void
next_tab (PienaWindow *window, PienaPage *page)
{
  step_tab (window, page, 1);
}

static void
previous_tab (PienaWindow *window, PienaPage *page)
{
  step_tab (window, page, -1);
}

static gboolean
dropped (PienaWindow *window, const GValue *value)
{
  g_autoptr (GPtrArray) maps = g_ptr_array_new ();
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  gboolean taken = FALSE;

  /* A GdkFileList is a GSList of GFile. */
  for (const GSList *item = g_value_get_boxed (value); item; item = item->next)
    g_ptr_array_add (piena_format_for_map (item->data) || piena_file_is_project (item->data) ? maps : others,
                     item->data);
  piena_files_open_all (window, (GFile **) maps->pdata, maps->len);
  if (others->len > 0)
    g_signal_emit_by_name (window, "files-dropped", others, &taken);
  if (others->len > 0 && !taken)
    piena_files_open (window, others->pdata[0], NULL, NULL);
  return TRUE;
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);

  /* A map that is made while a project is open is meant for that. */
  if (!piena_document_get_file (document) && piena_window_get_project (window))
    piena_document_set_project (document, piena_window_get_project (window));
  g_signal_connect_object (page, "close-request", G_CALLBACK (piena_files_close), window, G_CONNECT_SWAPPED);
}

void
piena_files_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "new", N_ ("_New Map…"), "file.new", "<Control>n", new_map, .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "open", N_ ("_Open…"), "file.open", "<Control>o", open_map, .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "open-sample", N_ ("Open Sa_mple"), "file.open", NULL, open_sample,
      .flags = PIENA_COMMAND_WITHOUT_MAP },
    { "save", N_ ("_Save"), "file.save", "<Control>s", save, .flags = PIENA_COMMAND_READS },
    { "save-as", N_ ("Save _As…"), "file.save", "<Control><Shift>s", save_as, .flags = PIENA_COMMAND_READS },
    { "revert", N_ ("Re_vert"), "file.save", NULL, revert, .enabled = has_file },
    { "close", N_ ("_Close"), "file.close", "<Control>w", piena_files_close, .flags = PIENA_COMMAND_READS },
    { "next-tab", N_ ("Next Tab"), NULL, "<Alt>Page_Down", next_tab, .flags = PIENA_COMMAND_READS },
    { "previous-tab", N_ ("Previous Tab"), NULL, "<Alt>Page_Up", previous_tab, .flags = PIENA_COMMAND_READS },
  };
  static const GActionEntry actions[] = {
    { .name = "open-file", .activate = open_uri, .parameter_type = "s" }
  };
  g_autoptr (GMenuModel) recent = piena_recent_make_menu (PIENA_RECENT_MAPS);
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  GtkBox *bar = piena_window_get_bar (window, PIENA_BAR_START);

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_commands_add_item (window, "app.quit", _ ("_Quit"), "file.close", "<Control>q");
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_menu_insert_submenu (piena_commands_get_menu (window, "file.open"), 1, _ ("Open _Recent"), recent);
  gtk_box_append (bar, piena_commands_make_button (window, "win.new", "document-new-symbolic"));
  gtk_box_append (bar, piena_commands_make_button (window, "win.open", "document-open-symbolic"));
  gtk_box_append (bar, piena_commands_make_button (window, "win.save", "document-save-symbolic"));

  g_signal_connect_swapped (drop, "drop", G_CALLBACK (dropped), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (drop));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  g_signal_connect (window, "close-request", G_CALLBACK (piena_files_hold_window), NULL);
}
