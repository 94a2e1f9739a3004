core_sources += files(
  'coordinates.c',
  'targets.c',
)
subdir('bake')
subdir('bundle')
subdir('cocos')
subdir('flare')
subdir('godot')
subdir('output')
subdir('tiled')
