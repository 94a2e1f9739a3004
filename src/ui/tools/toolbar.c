#include "ui/tools/toolbar.h"

#include "ui/shell/commands.h"
#include "ui/tools/edit-commands.h"
#include "ui/tools/map-commands.h"
#include "ui/tools/options-bar.h"
#include "ui/tools/turn-commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static char *
dup_action (const PienaTool *tool)
{
  return g_strconcat ("win.tool::", tool->id, NULL);
}

static void
choose_tool (GSimpleAction *action, GVariant *id, PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (!piena_tool_find (g_variant_get_string (id, NULL)))
    return;
  piena_commands_settle (window);
  piena_toolbox_set_tool_id (piena_page_get_toolbox (page), g_variant_get_string (id, NULL));
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
  piena_canvas_refresh_preview (piena_page_get_canvas (page));
}

static void
show_tool (PienaWindow *window)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), "tool"));
  PienaPage *page = piena_window_get_page (window);

  g_simple_action_set_enabled (action, page && !piena_canvas_get_mode (piena_page_get_canvas (page)));
  if (page)
    g_simple_action_set_state (
        action, g_variant_new_string (piena_toolbox_get_tool_id (piena_page_get_toolbox (page))));
}

/* Whoever clicks an element wants to paint with it, whatever tool and layer were current. */
static void
element_clicked (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (page)
    piena_toolbox_take_up_elements (piena_page_get_toolbox (page));
}

/* A group shows the button of the tool that was used last. */
static void
show_in_group (GtkStack *buttons, GParamSpec *pspec, GAction *action)
{
  g_autoptr (GVariant) id = g_action_get_state (action);
  GtkWidget *button = gtk_stack_get_child_by_name (buttons, g_variant_get_string (id, NULL));

  if (button)
    gtk_stack_set_visible_child (buttons, button);
}

static void
add_group (PienaWindow *window, const PienaToolGroup *group, GAction *action)
{
  GtkBox *bar = piena_window_get_bar (window, PIENA_BAR_TOOLS);
  GtkStack *buttons = group->label ? GTK_STACK (gtk_stack_new ()) : NULL;

  for (const PienaTool *const *tool = group->tools; *tool; tool++)
    {
      g_autofree char *detailed = dup_action (*tool);

      piena_commands_add_item (window, detailed, _ ((*tool)->label), group->section, (*tool)->shortcut);

      GtkWidget *button = piena_commands_make_toggle (window, detailed, (*tool)->icon);
      if (buttons)
        gtk_stack_add_named (buttons, button, (*tool)->id);
      else
        gtk_box_append (bar, button);
    }
  if (!buttons)
    return;

  GtkWidget *more =
      g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", piena_commands_get_menu (window, group->section),
                    "has-frame", FALSE, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (more, "more-tools");
  piena_widget_set_name (more, _ (group->label));
  gtk_box_append (bar, GTK_WIDGET (buttons));
  gtk_box_append (bar, more);
  g_signal_connect_object (action, "notify::state", G_CALLBACK (show_in_group), buttons, G_CONNECT_SWAPPED);
}

void
piena_tools_attach (PienaWindow *window)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      "tool", G_VARIANT_TYPE_STRING, g_variant_new_string (piena_tool_get_nth (0)->id));
  const PienaToolGroup *group;

  g_signal_connect (action, "change-state", G_CALLBACK (choose_tool), window);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  for (guint i = 0; (group = piena_tool_group_get_nth (i)); i++)
    {
      if (!group->section)
        continue;
      /* A shared button belongs with the tools before it. */
      if (i > 0 && !group->label)
        gtk_box_append (piena_window_get_bar (window, PIENA_BAR_TOOLS),
                        gtk_separator_new (GTK_ORIENTATION_VERTICAL));
      add_group (window, group, G_ACTION (action));
    }
  piena_window_follow (window, "page-changed tool-changed mode-changed", G_CALLBACK (show_tool), window);
  g_signal_connect (window, "element-clicked", G_CALLBACK (element_clicked), NULL);
  show_tool (window);

  piena_edit_commands_attach (window);
  piena_map_commands_attach (window);
  piena_turn_commands_attach (window);
  piena_options_bar_attach (window);
}
