ui_sources += files(
  'palette-panel.c',
  'swatch.c',
)
