ui_sources += files(
  'commands.c',
  'jobs.c',
  'layout.c',
  'page.c',
  'status-bar.c',
  'tab.c',
  'window.c',
)
