core_sources += files(
  'targets.c',
)
subdir('bake')
subdir('bundle')
subdir('flare')
subdir('output')
subdir('tiled')
