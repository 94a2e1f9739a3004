core_sources += files(
  'construction.c',
  'figures.c',
  'floor-plan.c',
  'gaps.c',
  'piece-set.c',
  'roofs.c',
  'walls.c',
)
