ui_sources += files(
  'walk-grid-dialog.c',
  'walk-table-form.c',
)
