core_sources += files(
  'art-check.c',
  'cliff.c',
  'decode.c',
  'element-pictures.c',
  'image-cache.c',
  'outline.c',
  'picture-header.c',
  'pixel-scan.c',
  'tile-art.c',
  'unpack.c',
)
