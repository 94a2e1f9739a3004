ui_sources += files(
  'graph-area.c',
  'graph-drawing.c',
  'map-graph.c',
  'overview.c',
)
