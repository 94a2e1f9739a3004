ui_sources += files(
  'missing-dialog.c',
  'missing-files.c',
)
ui_sources += gnome.compile_resources('missing-files-resources', 'missing-files.gresource.xml', c_name: 'piena_missing_files')
