ui_sources += files(
  'collect-art.c',
  'cut-form.c',
  'import-commands.c',
  'import-dialog.c',
  'picture-chooser.c',
  'planner.c',
  'sheet-dialog.c',
  'sheet-view-input.c',
  'sheet-view.c',
)
ui_sources += gnome.compile_resources('import-resources', 'import.gresource.xml', c_name: 'piena_import')
