core_sources += files(
  'collect.c',
  'document-draft.c',
  'document-save.c',
  'document-watch.c',
  'document.c',
  'draft.c',
  'missing.c',
  'sources.c',
  'starter.c',
)
