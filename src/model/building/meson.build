core_sources += files(
  'construction.c',
  'figures.c',
  'floor-plan.c',
  'floors.c',
  'gaps.c',
  'piece-set.c',
  'roofs.c',
  'walls.c',
)
