ui_sources += files(
  'dialog.c',
  'form.c',
  'gesture.c',
  'keys.c',
  'lifetime.c',
  'mixed-field.c',
  'prompts.c',
  'scale.c',
  'texture.c',
  'tooltips.c',
  'typing.c',
)
