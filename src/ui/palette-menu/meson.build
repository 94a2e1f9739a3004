ui_sources += files(
  'palette-commands.c',
  'palette-files.c',
)
