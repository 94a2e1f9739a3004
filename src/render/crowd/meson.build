core_sources += files(
  'actors.c',
  'crowd-cache.c',
  'occlusion-draw.c',
  'occlusion-tile.c',
  'packed-sprite.c',
)
