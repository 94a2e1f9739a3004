ui_sources += files(
  'cutaway.c',
  'minimap.c',
  'modes.c',
  'numbers.c',
  'view-commands.c',
)
