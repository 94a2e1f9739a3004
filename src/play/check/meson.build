core_sources += files(
  'art.c',
  'check.c',
  'class-values.c',
  'collisions.c',
  'facings.c',
  'holders.c',
  'merges.c',
  'other-maps.c',
  'problem.c',
  'reach.c',
  'references.c',
)
