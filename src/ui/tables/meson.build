ui_sources += files(
  'cell-editor.c',
  'csv-choices.c',
  'csv-import-dialog.c',
  'csv-saving.c',
  'lookup-dialog.c',
  'lookup-form.c',
  'table-cell.c',
  'table-commands.c',
  'table-edits.c',
  'table-panel.c',
  'table-source.c',
  'table-view-input.c',
  'table-view.c',
  'text-grid.c',
)
ui_sources += gnome.compile_resources('tables-resources', 'tables.gresource.xml', c_name: 'piena_tables')
