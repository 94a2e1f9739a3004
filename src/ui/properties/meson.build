ui_sources += files(
  'field-tables.c',
  'fields.c',
  'game-place.c',
  'layer-choice.c',
  'properties-panel.c',
  'renaming.c',
  'role-rows.c',
  'rows.c',
  'subject-form.c',
)
