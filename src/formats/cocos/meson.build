core_sources += files(
  'cocos.c',
  'lattice.c',
  'map-reader.c',
  'object-reader.c',
  'pictures.c',
)
