core_sources += files(
  'context.c',
  'gestures.c',
  'handles.c',
  'ink-elevation.c',
  'ink-figures.c',
  'ink-paint.c',
  'ink-select.c',
  'ink-things.c',
  'overlay.c',
  'shapes.c',
  'tool-list.c',
  'toolbox-commands.c',
  'toolbox-keys.c',
  'toolbox-options.c',
  'toolbox.c',
)
subdir('kit')
