ui_sources += files(
  'piece-form.c',
  'sets-dialog.c',
  'style-chooser.c',
)
ui_sources += gnome.compile_resources('buildings-resources', 'buildings.gresource.xml', c_name: 'piena_buildings')
