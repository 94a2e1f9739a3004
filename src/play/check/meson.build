core_sources += files(
  'art.c',
  'check.c',
  'collisions.c',
  'merges.c',
  'other-maps.c',
  'problem.c',
  'reach.c',
  'references.c',
)
