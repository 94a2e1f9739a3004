core_sources += files(
  'check-art.c',
  'check-collisions.c',
  'check.c',
  'logic.c',
  'path.c',
  'probe.c',
  'regions.c',
  'roles.c',
  'walk-derive.c',
  'walk.c',
)
