core_sources += files(
  'actors.c',
  'occlusion-cache.c',
  'occlusion-draw.c',
  'occlusion-tile.c',
)
