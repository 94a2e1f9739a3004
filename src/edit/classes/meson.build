core_sources += files(
  'class-edits.c',
  'conversion.c',
  'field-edits.c',
)
