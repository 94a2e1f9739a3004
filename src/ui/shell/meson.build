ui_sources += files(
  'command-buttons.c',
  'commands.c',
  'edits.c',
  'game-coordinates.c',
  'job-rows.c',
  'jobs.c',
  'layout.c',
  'page-signals.c',
  'page.c',
  'status-bar.c',
  'tab.c',
  'window.c',
)
