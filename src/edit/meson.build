core_sources += files(
  'background.c',
  'edit.c',
  'editor.c',
  'elements.c',
  'history.c',
  'marks.c',
  'palettes.c',
  'record.c',
)
