subdir('bake')
subdir('bundle')
subdir('output')
