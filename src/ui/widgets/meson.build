ui_sources += files(
  'dialog.c',
  'form.c',
  'gesture.c',
  'prompts.c',
  'texture.c',
  'tooltips.c',
  'typing.c',
)
