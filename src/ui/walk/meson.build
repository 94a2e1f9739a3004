ui_sources += files(
  'cell-mark.c',
  'cell-status.c',
  'characters.c',
  'walk-overlay.c',
  'walk-view.c',
)
