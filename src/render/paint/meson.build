core_sources += files(
  'grid-lines.c',
  'painter.c',
  'shapes.c',
  'text.c',
)
