ui_sources += files(
  'layer-commands.c',
  'layer-row.c',
  'layers-panel.c',
)
