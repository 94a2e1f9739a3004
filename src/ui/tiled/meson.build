ui_sources += files(
  'depth-dialog.c',
  'missing-dialog.c',
  'tiled.c',
)
ui_sources += gnome.compile_resources('tiled-resources', 'tiled.gresource.xml', c_name: 'piena_tiled')
