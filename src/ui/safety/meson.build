ui_sources += files(
  'recovery.c',
  'safety.c',
)
