ui_sources = files(
  'application.c',
  'features.c',
  'main.c',
)
ui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml', c_name: 'piena_shell')
ui_sources += icon_resources

subdir('art')
subdir('element-editor')
subdir('import')
subdir('terrain')
subdir('buildings')
subdir('palette-menu')
subdir('background')
subdir('classes')
subdir('desktop')
subdir('export')
subdir('files')
subdir('help')
subdir('history')
subdir('project')
subdir('thumbnails')
subdir('maps')
subdir('overview')
subdir('quick-open')
subdir('layers')
subdir('objects')
subdir('palette')
subdir('play')
subdir('prefabs')
subdir('problems')
subdir('conflicts')
subdir('compare')
subdir('links')
subdir('logic')
subdir('walk')
subdir('walk-import')
subdir('forms')
subdir('properties')
subdir('refactor')
subdir('run')
subdir('rules')
subdir('safety')
subdir('start')
subdir('tables')
subdir('tools')
subdir('missing-files')
subdir('depth-sort')
subdir('view')
subdir('widgets')
subdir('canvas')
subdir('shell')

# With this folder among the includes, features.h would hide the C library's.
piena = executable('piena', ui_sources,
  dependencies: [
    core,
    gtk,
    dependency('md4c', include_type: 'system'),
    dependency('libsoup-3.0', include_type: 'system'),
  ],
  c_pch: '../../build-aux/pch/ui.h',
  implicit_include_directories: false,
  install: true,
)
