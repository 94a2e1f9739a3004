ui_sources += files(
  'engine-preferences.c',
  'page-server.c',
  'runner.c',
)
