ui_sources += files(
  'background-check.c',
  'drawing.c',
  'other-map.c',
  'picker.c',
  'project-tabs.c',
)
