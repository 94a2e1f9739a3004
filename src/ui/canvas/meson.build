ui_sources += files(
  'canvas-input.c',
  'canvas-view.c',
  'canvas.c',
)
