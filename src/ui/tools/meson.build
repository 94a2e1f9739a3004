ui_sources += files(
  'edit-commands.c',
  'extent-dialog.c',
  'go-to-cell.c',
  'loss-summary.c',
  'map-commands.c',
  'options-bar.c',
  'solid-dialog.c',
  'stamp-list.c',
  'terrain-chooser.c',
  'toolbar.c',
  'turn-commands.c',
)
ui_sources += gnome.compile_resources('tools-resources', 'tools.gresource.xml', c_name: 'piena_tools')
