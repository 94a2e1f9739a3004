ui_sources += files(
  'links.c',
)
