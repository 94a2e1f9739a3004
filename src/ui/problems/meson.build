ui_sources += files(
  'problem-choices.c',
  'problem-row.c',
  'problems-panel.c',
)
ui_sources += gnome.compile_resources('problems-resources', 'problems.gresource.xml', c_name: 'piena_problems')
