core_sources += files(
  'grid-lines.c',
  'order-patches.c',
  'painter.c',
  'shapes.c',
  'text.c',
)
