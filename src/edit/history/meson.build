core_sources += files(
  'edit.c',
  'history.c',
  'record.c',
)
