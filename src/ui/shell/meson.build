ui_sources += files(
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
