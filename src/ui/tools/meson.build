ui_sources += files(
  'edit-commands.c',
  'extent-dialog.c',
  'loss-summary.c',
  'map-commands.c',
  'options-bar.c',
  'stamp-list.c',
  'terrain-chooser.c',
  'toolbar.c',
)
ui_sources += gnome.compile_resources('tools-resources', 'tools.gresource.xml', c_name: 'piena_tools')
