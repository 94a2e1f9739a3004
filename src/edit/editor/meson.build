core_sources += files(
  'editor.c',
  'fragment-paste.c',
  'fragment.c',
  'layers.c',
  'selection-objects.c',
  'selection.c',
  'targets.c',
)
