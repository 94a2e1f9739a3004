core_sources += files(
  'baked-scene.c',
)
