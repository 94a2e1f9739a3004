core_sources += files(
  'check.c',
  'crowd.c',
  'logic.c',
  'poses.c',
  'probe.c',
  'regions.c',
  'world.c',
)
subdir('check')
subdir('walk')
subdir('world')
