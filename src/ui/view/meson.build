ui_sources += files(
  'cutaway.c',
  'minimap.c',
  'numbers.c',
  'view-commands.c',
)
