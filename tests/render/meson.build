support_sources += files('../support/scenes.c')

unit_tests += [
  'render/analysis',
  'render/art',
  'render/cache',
  'render/depth',
  'render/imprints',
  'render/scene',
]
