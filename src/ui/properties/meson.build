ui_sources += files(
  'custom.c',
  'field-tables.c',
  'fields.c',
  'properties-panel.c',
)
