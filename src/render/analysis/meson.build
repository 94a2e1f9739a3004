core_sources += files(
  'islands.c',
  'kinds.c',
  'pixels.c',
  'proposal.c',
  'seams.c',
  'sheet.c',
)
