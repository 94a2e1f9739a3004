core_sources += files(
  'art-references.c',
  'elements.c',
  'palettes.c',
  'terrain-marks.c',
)
