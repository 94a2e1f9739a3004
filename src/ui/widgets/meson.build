ui_sources += files(
  'dialog.c',
  'form.c',
  'gesture.c',
  'prompts.c',
  'tooltips.c',
  'texture.c',
)
