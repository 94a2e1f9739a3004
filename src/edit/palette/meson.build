core_sources += files(
  'art-references.c',
  'elements.c',
  'palettes.c',
  'stamps.c',
  'terrain-marks.c',
)
