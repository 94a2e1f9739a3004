core_sources += files(
  'islands.c',
  'kinds.c',
  'proposal.c',
  'seams.c',
  'sheet.c',
)
