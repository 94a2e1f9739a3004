ui_sources += files(
  'new-project-dialog.c',
  'place-form.c',
  'project-commands.c',
  'require.c',
)
