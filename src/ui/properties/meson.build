ui_sources += files(
  'custom.c',
  'field-tables.c',
  'fields.c',
  'layer-choice.c',
  'properties-panel.c',
  'role-rows.c',
)
