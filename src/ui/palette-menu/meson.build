ui_sources += files(
  'palette-commands.c',
)
