core_sources += files(
  'chunk-bounds.c',
  'damage.c',
  'heights.c',
  'scene-layer.c',
  'scene-state.c',
)
