ui_sources += files(
  'choice-popover.c',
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
