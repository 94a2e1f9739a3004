core_sources += files(
  'collect.c',
  'document-draft.c',
  'document-save.c',
  'document-watch.c',
  'document.c',
  'draft.c',
  'import-source.c',
  'import.c',
  'sources.c',
  'starter.c',
)
