# Each folder adds the names of its test programs: 'model/map' is tests/model/test-map.c.
unit_tests = []
support_sources = files('support/bytes.c', 'support/documents.c', 'support/fixtures.c')
subdir('base')
subdir('model')
subdir('edit')
subdir('render')
subdir('play')
subdir('formats')
subdir('export')
subdir('tables')
subdir('tools')
subdir('merge')
subdir('document')
subdir('project')

support = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: core),
  dependencies: core,
  include_directories: '.',
)

test_env = uninstalled + {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
}

subdir('threads')

unit_programs = []
foreach name : unit_tests
  parts = name.split('/')
  program = executable('test-' + name.replace('/', '-'), parts[0] / 'test-' + parts[1] + '.c',
    dependencies: [support, annotations],
  )
  suites = name in threaded_tests ? ['unit', 'threads'] : ['unit']
  test(name, program, env: test_env, protocol: 'tap', suite: suites, timeout: 120)
  unit_programs += program
  threaded_programs += name in threaded_tests ? [program] : []
endforeach
alias_target('unit-tests', unit_programs)
alias_target('threaded-tests', threaded_programs)

subdir('bench')
subdir('fuzz')

# Python tests are found when Meson configures: gui/test_brush.py is 'gui/brush' of the suite 'gui'.
python = find_program('/usr/bin/python3', 'python3')
python_tests = run_command(python, '-c',
  'import glob, sys; print(*sorted(glob.glob("*/test_*.py", root_dir=sys.argv[1])))',
  meson.current_source_dir(),
  check: true,
)
foreach file : python_tests.stdout().split()
  test(file.replace('/test_', '/').replace('.py', ''), python,
    args: files('run-python.py', file),
    env: uninstalled + {'PIENA_BUILD_DIR': meson.project_build_root()},
    protocol: 'tap',
    suite: file.split('/')[0],
    # The slowest go first, so that the last minute is not spent on one core.
    priority: file.startswith('gui/') ? 1 : 0,
    timeout: 400,
  )
endforeach
