ui_sources += files(
  'depth-dialog.c',
)
ui_sources += gnome.compile_resources('depth-sort-resources', 'depth-sort.gresource.xml', c_name: 'piena_depth_sort')
