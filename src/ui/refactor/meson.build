ui_sources += files(
  'apply.c',
  'followers.c',
  'queue.c',
  'review-dialog.c',
  'undo.c',
  'use-rows.c',
  'uses.c',
)
