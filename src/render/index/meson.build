core_sources += files(
  'chunk-meter.c',
  'damage.c',
  'heights.c',
  'interior.c',
  'scene-layer.c',
  'scene-state.c',
  'shape.c',
)
