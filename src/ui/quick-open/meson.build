ui_sources += files(
  'quick-open.c',
)
