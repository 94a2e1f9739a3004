subdir('check')
subdir('walk')
subdir('world')
subdir('index')
