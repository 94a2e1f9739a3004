ui_sources += files(
  'history-panel.c',
)
