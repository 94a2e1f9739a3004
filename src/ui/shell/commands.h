/* What the user can ask a window to do. A command is an action "win.NAME", a menu item and a shortcut at
 * once. Shortcuts give way to text fields. A command finds the state of its feature with
 * piena_window_get_feature() or piena_page_get_feature(). */
#pragma once

#include "ui/shell/window.h"
#include "ui/widgets/keys.h"

typedef enum
{
  PIENA_COMMAND_WITHOUT_MAP = 1 << 0, /* also on the start page; `page` is NULL there */
  PIENA_COMMAND_READS = 1 << 1, /* changes no map: also during a gesture or a canvas mode such as play */
  PIENA_COMMAND_NEEDS_PROJECT = 1 << 2, /* hidden without a project; with one, also without a map */
} PienaCommandFlags;

typedef struct
{
  const char *name;
  const char *label;    /* untranslated, with a mnemonic */
  const char *sections; /* ids from menus.ui, between spaces: "edit.clipboard canvas.clipboard"; or NULL */
  const char *keys;     /* between spaces: "<Control>y <Control><Shift>z"; or NULL */

  /* Unless the command only reads, the page has been prepared for an edit (edits.h). */
  void (*run) (PienaWindow *window, PienaPage *page);

  /* Both may be NULL; with `checked` it is a toggle. They are asked often, so keep them quick. */
  gboolean (*enabled) (PienaPage *page);
  gboolean (*checked) (PienaWindow *window, PienaPage *page);
  PienaCommandFlags flags;

  /* If not NULL, it decides in place of the flags whether the command is enabled while no map is open. */
  gboolean (*enabled_without_map) (PienaWindow *window);
} PienaCommand;

/* Makes @window ready to take commands. */
void piena_commands_attach (PienaWindow *window);

/* Puts the menu bar into @window, once all its commands have been added. */
void piena_commands_show_menu_bar (PienaWindow *window);

/* Adds a table of commands to @window. The table must outlive the window. */
void piena_commands_add (PienaWindow *window, const PienaCommand *commands, guint n_commands);

/* Adds a toggle "win.KEY" for a boolean key of the settings. @label is translated. */
void piena_commands_add_setting (PienaWindow *window, const char *key, const char *label,
                                 const char *sections, const char *keys);

/* Adds menu items and shortcuts for an action that the caller made, such as "win.tool::brush". */
void piena_commands_add_item (PienaWindow *window, const char *detailed_action, const char *label,
                              const char *sections, const char *keys);

/* Asks every command again whether it is enabled and checked. The window's signals and running a command do
 * that already. */
void piena_commands_update (PienaWindow *window);

/* Returns the menu or section of menus.ui that has this @id. Unowned. */
GMenu *piena_commands_get_menu (PienaWindow *window, const char *id);

/* Returns a flat toolbar button for an action, named after its menu item, with its shortcut in the tooltip.
 */
GtkWidget *piena_commands_make_button (PienaWindow *window, const char *detailed_action, const char *icon);

/* Returns a toolbar button like piena_commands_make_button(), which stays down while the action is on. */
GtkWidget *piena_commands_make_toggle (PienaWindow *window, const char *detailed_action, const char *icon);

/* Takes the tool's preview away, and accepts what is being typed in a number field or in an entry with the
 * CSS class "in-place". Commands do this by themselves; other actions call it before they act. */
void piena_commands_settle (PienaWindow *window);

/* Returns a new menu made of the sections with these ids, named between spaces. */
GMenuModel *piena_commands_make_menu (PienaWindow *window, const char *sections);

/* Shows @menu at a point of @parent, which is a widget in the main window. */
void piena_commands_pop_up (GMenuModel *menu, GtkWidget *parent, double x, double y);

/* One action as the menus and the list of shortcuts show it. */
typedef struct
{
  char *action, *label; /* the label without its mnemonic */
  char *sections, *keys;
} PienaCommandItem;

/* Returns a PienaCommandItem for each command and item of @window, in the order that they were added. */
const GArray *piena_commands_get_items (PienaWindow *window);
