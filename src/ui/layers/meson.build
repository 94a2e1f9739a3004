ui_sources += files(
  'layer-commands.c',
  'layer-edits.c',
  'layer-row.c',
  'layers-panel.c',
  'storey-bar.c',
  'storey-commands.c',
)
