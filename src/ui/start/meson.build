ui_sources += files(
  'recent.c',
  'start-page.c',
)
