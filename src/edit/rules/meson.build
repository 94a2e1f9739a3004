core_sources += files(
  'example.c',
  'forms.c',
  'matches.c',
  'rule-edits.c',
)
