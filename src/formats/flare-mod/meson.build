core_sources += files(
  'lines.c',
  'mods.c',
  'values.c',
)
