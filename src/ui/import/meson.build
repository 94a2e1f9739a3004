ui_sources += files(
  'cut-form.c',
  'import-commands.c',
  'import-dialog.c',
)
ui_sources += gnome.compile_resources('import-resources', 'import.gresource.xml', c_name: 'piena_import')
