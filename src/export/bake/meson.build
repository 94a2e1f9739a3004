core_sources += files(
  'animated-ground.c',
  'baked-floors.c',
  'baked-map.c',
  'baked-piece.c',
  'baked-rooms.c',
  'baked-scene.c',
  'colliders.c',
  'crests.c',
  'entity.c',
  'map-names.c',
  'seams.c',
  'timeline.c',
)
