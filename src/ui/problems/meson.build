ui_sources += files(
  'problems-panel.c',
)
ui_sources += gnome.compile_resources('problems-resources', 'problems.gresource.xml', c_name: 'piena_problems')
