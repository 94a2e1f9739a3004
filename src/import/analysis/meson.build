core_sources += files(
  'cutting.c',
  'islands.c',
  'kinds.c',
  'outline.c',
  'proposal.c',
  'seams.c',
  'sheet.c',
)
