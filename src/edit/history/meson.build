core_sources += files(
  'deriving.c',
  'edit.c',
  'history.c',
  'record.c',
  'rule-following.c',
)
