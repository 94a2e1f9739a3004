ui_sources += files(
  'command-buttons.c',
  'commands.c',
  'edits.c',
  'job-rows.c',
  'jobs.c',
  'layout.c',
  'page-signals.c',
  'page.c',
  'status-bar.c',
  'tab.c',
  'window.c',
)
