core_sources += files(
  'characters.c',
  'crowd.c',
  'doors.c',
  'poses.c',
  'report.c',
  'walker.c',
  'world.c',
)
