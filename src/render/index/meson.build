core_sources += files(
  'chunk-meter.c',
  'damage.c',
  'heights.c',
  'scene-layer.c',
  'scene-state.c',
  'shape.c',
)
