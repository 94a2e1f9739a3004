core_sources += files(
  'exceptions.c',
  'inputs.c',
  'matcher.c',
  'patterns.c',
  'result-objects.c',
  'results.c',
)
