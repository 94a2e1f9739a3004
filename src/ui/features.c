#include "ui/features.h"

#include "ui/art/warnings.h"
#include "ui/background/background-commands.h"
#include "ui/depth-sort/depth-dialog.h"
#include "ui/desktop/desktop.h"
#include "ui/element-editor/element-commands.h"
#include "ui/export/export-commands.h"
#include "ui/files/files.h"
#include "ui/help/shortcuts.h"
#include "ui/history/history-panel.h"
#include "ui/import/import-commands.h"
#include "ui/layers/layer-commands.h"
#include "ui/links/links.h"
#include "ui/logic/background-check.h"
#include "ui/logic/project-tabs.h"
#include "ui/maps/maps.h"
#include "ui/missing-files/missing-files.h"
#include "ui/objects/objects-panel.h"
#include "ui/overview/overview.h"
#include "ui/palette-menu/palette-commands.h"
#include "ui/palette/palette-panel.h"
#include "ui/play/play.h"
#include "ui/prefabs/prefab-commands.h"
#include "ui/problems/problems-panel.h"
#include "ui/project/project-commands.h"
#include "ui/properties/properties-panel.h"
#include "ui/quick-open/quick-open.h"
#include "ui/refactor/followers.h"
#include "ui/safety/safety.h"
#include "ui/start/start-page.h"
#include "ui/tables/table-commands.h"
#include "ui/tools/toolbar.h"
#include "ui/view/view-commands.h"
#include "ui/walk/cell-status.h"
#include "ui/walk/walk-view.h"

/* The order is that of the items within a menu's section, and of the panels within a dock. */
void
piena_features_attach (PienaWindow *window)
{
  piena_project_tabs_attach (window);
  piena_start_page_attach (window);
  piena_files_attach (window);
  piena_project_commands_attach (window);
  piena_properties_attach (window);
  piena_objects_attach (window);
  piena_quick_open_attach (window);
  piena_maps_attach (window);
  piena_overview_attach (window);
  piena_layers_attach (window);
  piena_view_attach (window);
  piena_history_attach (window);
  piena_palette_attach (window);
  piena_tools_attach (window);
  piena_import_attach (window);
  piena_element_editor_attach (window);
  piena_palette_menu_attach (window);
  piena_background_attach (window);
  piena_safety_attach (window);
  piena_missing_files_attach (window);
  piena_depth_sort_attach (window);
  piena_warnings_attach (window);
  piena_export_attach (window);
  piena_desktop_attach (window);
  piena_background_check_attach (window);
  piena_play_attach (window);
  piena_walk_view_attach (window);
  piena_cell_status_attach (window);
  piena_links_attach (window);
  piena_prefabs_attach (window);
  piena_problems_attach (window);
  piena_followers_attach (window);
  piena_tables_attach (window);
  piena_shortcuts_attach (window);
}
