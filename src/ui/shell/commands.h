/* What the user can ask a window to do. A command is an action "win.NAME", a menu item and a shortcut at
 * once. Shortcuts give way to text fields. */
#pragma once

#include "ui/shell/window.h"

typedef enum
{
  PIENA_COMMAND_WITHOUT_MAP = 1 << 0, /* also on the start page; `page` is NULL there */
  PIENA_COMMAND_READS = 1 << 1, /* changes no map: also during a gesture or a canvas mode such as play */
} PienaCommandFlags;

typedef struct
{
  const char *name;
  const char *label;    /* untranslated, with a mnemonic */
  const char *sections; /* ids from menus.ui, between spaces: "edit.clipboard canvas.clipboard"; or NULL */
  const char *keys;     /* between spaces: "<Control>y <Control><Shift>z"; or NULL */

  /* Runs with the preview taken away. */
  void (*run) (PienaWindow *window, PienaPage *page);

  /* Both may be NULL; with `checked` it is a toggle. They are asked often, so keep them quick. */
  gboolean (*enabled) (PienaPage *page);
  gboolean (*checked) (PienaWindow *window, PienaPage *page);
  PienaCommandFlags flags;
} PienaCommand;

/* Keeps the pointer. */
void piena_commands_add (PienaWindow *window, const PienaCommand *commands, guint n_commands);

/* A toggle "win.KEY" for a boolean key of the settings. @label is translated. */
void piena_commands_add_setting (PienaWindow *window, const char *key, const char *label,
                                 const char *sections, const char *keys);

/* Menu items and shortcuts for an action that the caller made, such as "win.tool::brush". */
void piena_commands_add_item (PienaWindow *window, const char *detailed_action, const char *label,
                              const char *sections, const char *keys);

/* Asks `enabled` and `checked` again. The window's signals and running a command do that already. */
void piena_commands_update (PienaWindow *window);

/* A menu or section from menus.ui. Unowned. */
GMenu *piena_commands_get_menu (PienaWindow *window, const char *id);

/* A flat button for a toolbar, named after the action's item and showing its shortcut in the tooltip. */
GtkWidget *piena_commands_make_button (PienaWindow *window, const char *detailed_action, const char *icon);

/* The same for a toggle. */
GtkWidget *piena_commands_make_toggle (PienaWindow *window, const char *detailed_action, const char *icon);

/* Takes away the preview, and accepts what is typed in a number field or over a name. For actions that are
 * not commands. */
void piena_commands_settle (PienaWindow *window);

/* A menu of the sections with these ids, between spaces. */
GMenuModel *piena_commands_make_menu (PienaWindow *window, const char *sections);

/* Shows @menu at a point of @parent. */
void piena_commands_pop_up (GMenuModel *menu, GtkWidget *parent, double x, double y);

/* What piena_commands_add_item() was given, in order. */
typedef struct
{
  char *action, *label; /* the label without its mnemonic */
  char *sections, *keys;
} PienaCommandItem;

const GArray *piena_commands_get_items (PienaWindow *window);

/* The first of @keys as people read it: "Ctrl+Z". Free it. */
char *piena_keys_dup_label (const char *keys);
