ui_sources += files(
  'property-editor.c',
  'property-sets.c',
  'reference-field.c',
  'role-targets.c',
  'value-field.c',
)
