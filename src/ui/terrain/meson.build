ui_sources += files(
  'terrain-dialog.c',
  'terrain-list.c',
)
ui_sources += gnome.compile_resources('terrain-resources', 'terrain.gresource.xml', c_name: 'piena_terrain')
