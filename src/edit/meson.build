core_sources += files(
  'edit.c',
  'editor.c',
  'history.c',
  'record.c',
)
