ui_sources += files(
  'dialog.c',
  'form.c',
  'gesture.c',
  'mixed-field.c',
  'prompts.c',
  'texture.c',
  'tooltips.c',
  'typing.c',
)
