core_sources += files(
  'atlas.c',
  'folder.c',
  'game.c',
  'grid-layout.c',
  'numbering.c',
  'plain-values.c',
  'settings.c',
  'shelves.c',
  'slices.c',
  'staging.c',
  'target-options.c',
  'target.c',
)
