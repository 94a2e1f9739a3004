core_sources = []
subdir('base')
subdir('model')
subdir('edit')
subdir('render')
subdir('play')
subdir('formats')
subdir('export')
subdir('import')
subdir('tables')
subdir('tools')
subdir('merge')
subdir('document')
subdir('project')

core = declare_dependency(
  link_with: static_library('piena', core_sources,
    c_pch: '../build-aux/pch/core.h',
    dependencies: core_dependencies,
    include_directories: includes,
  ),
  dependencies: core_dependencies,
  include_directories: includes,
)

subdir('cli')
subdir('ui')
