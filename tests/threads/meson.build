# The unit tests that start threads. They form the suite 'threads', which .ci/run runs under ThreadSanitizer.
threaded_tests = [
  'base/parallel',
  'document/guard',
  'document/outside',
  'document/replacing',
  'document/saving',
  'document/workers',
  'formats/png',
  'formats/readable',
  'formats/tiled-reading',
  'formats/tiled-writing',
  'project/index',
  'project/palettes',
  'render/cache',
  'render/threads',
]
threaded_programs = []
annotations = declare_dependency()

if get_option('b_sanitize') == 'thread'
  annotations = declare_dependency(
    link_whole: static_library('annotations', 'annotations.c',
      dependencies: core_dependencies,
      override_options: ['b_sanitize=none'],
    ),
    link_args: '-rdynamic',
  )
  planted = executable('test-threads-planted', 'test-planted.c', dependencies: [core, annotations])
  test('threads/planted', planted, protocol: 'tap', suite: 'threads')
  threaded_programs += planted
endif
