ui_sources += files(
  'object-list.c',
  'objects-panel.c',
)
