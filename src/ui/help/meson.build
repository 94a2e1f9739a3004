ui_sources += files(
  'shortcuts.c',
)
