# Each folder adds the names of its test programs: 'model/map' is tests/model/test-map.c.
unit_tests = []
support_sources = files('support/fixtures.c')
subdir('base')
subdir('model')
subdir('edit')
subdir('render')
subdir('play')
subdir('formats')
subdir('tools')
subdir('document')

support = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: core),
  dependencies: core,
  include_directories: '.',
)

test_env = uninstalled + {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
}

foreach name : unit_tests
  parts = name.split('/')
  program = executable('test-' + name.replace('/', '-'), parts[0] / 'test-' + parts[1] + '.c',
    dependencies: support,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'unit', timeout: 120)
endforeach
