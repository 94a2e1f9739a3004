ui_sources += files(
  'canvas-input.c',
  'canvas-keys.c',
  'canvas-mouse.c',
  'canvas-view.c',
  'canvas.c',
)
