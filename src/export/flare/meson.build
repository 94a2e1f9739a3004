core_sources += files(
  'blocking.c',
  'events.c',
  'flare.c',
  'mod.c',
  'stacks.c',
  'tiles.c',
)
