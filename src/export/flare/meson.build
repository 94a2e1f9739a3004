core_sources += files(
  'blocking.c',
  'events.c',
  'flare.c',
  'mod.c',
  'quick-start.c',
  'stacks.c',
  'tiles.c',
)
