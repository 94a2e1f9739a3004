ui_sources += files(
  'links.c',
  'way-back-command.c',
)
