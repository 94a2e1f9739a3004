core_sources += files(
  'import-file.c',
  'import.c',
)
subdir('analysis')
subdir('pack')
