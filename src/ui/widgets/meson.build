ui_sources += files(
  'dialog.c',
  'form.c',
  'prompts.c',
  'texture.c',
)
