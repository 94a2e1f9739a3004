core_sources += files(
  'art.c',
  'cliff.c',
  'decode.c',
  'element-pictures.c',
  'pixel-scan.c',
  'tile-art.c',
)
