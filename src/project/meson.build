core_sources += files(
  'export.c',
  'fuzzy.c',
  'loader.c',
  'map-files.c',
  'palette-cache.c',
  'project-definitions.c',
  'project-documents.c',
  'project-index.c',
  'project-list.c',
  'project-map.c',
  'project.c',
  'search.c',
  'summary.c',
  'watch.c',
  'way-back.c',
)
subdir('change')
