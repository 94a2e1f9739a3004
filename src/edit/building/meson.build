core_sources += files(
  'openings.c',
  'rooms.c',
  'wall-edits.c',
)
