ui_sources += files(
  'changes-panel.c',
  'compare-commands.c',
  'git-setup.c',
  'page-comparison.c',
)
ui_sources += gnome.compile_resources('compare-resources', 'compare.gresource.xml', c_name: 'piena_compare')
