core_sources += files(
  'editor.c',
  'fragment-paste.c',
  'fragment-targets.c',
  'fragment.c',
  'layers.c',
  'prefabs.c',
  'selection-objects.c',
  'selection.c',
  'stamps.c',
  'storeys.c',
  'targets.c',
)
