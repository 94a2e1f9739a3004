support_sources += files('../support/scenes.c')

unit_tests += [
  'render/add-art',
  'render/analysis',
  'render/art',
  'render/cache',
  'render/decode',
  'render/depth',
  'render/labels',
  'render/overlap',
  'render/packs',
  'render/plain-layers',
  'render/scene',
  'render/threads',
  'render/tile-samples',
]
