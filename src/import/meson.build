core_sources += files(
  'atlas-elements.c',
  'file-names.c',
  'groups.c',
  'import-file.c',
  'import.c',
  'listing.c',
  'picture-list.c',
  'plan.c',
  'sheet-edit.c',
  'sheet-elements.c',
  'walk-grids.c',
)
subdir('analysis')
subdir('pack')
