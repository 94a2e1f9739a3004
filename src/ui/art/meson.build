ui_sources += files(
  'chosen-elements.c',
  'controls.c',
  'drawing.c',
  'element-picker.c',
  'side-dialog.c',
  'thumbnail.c',
  'warnings.c',
)
ui_sources += gnome.compile_resources('art-resources', 'art.gresource.xml', c_name: 'piena_art')
