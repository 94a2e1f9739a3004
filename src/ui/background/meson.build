ui_sources += files(
  'background-commands.c',
  'fit-mode.c',
  'new-from-picture.c',
  'painting.c',
)
ui_sources += gnome.compile_resources('background-resources', 'background.gresource.xml', c_name: 'piena_background')
