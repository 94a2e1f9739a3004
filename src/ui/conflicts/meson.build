ui_sources += files(
  'conflict-card.c',
  'settling.c',
)
ui_sources += gnome.compile_resources('conflicts-resources', 'conflicts.gresource.xml', c_name: 'piena_conflicts')
