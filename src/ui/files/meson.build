ui_sources += files(
  'close.c',
  'file-commands.c',
  'new-map-dialog.c',
  'open.c',
  'reload.c',
  'save.c',
)
