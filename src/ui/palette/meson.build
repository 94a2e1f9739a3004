ui_sources += files(
  'palette-chooser.c',
  'palette-panel.c',
  'swatch.c',
)
