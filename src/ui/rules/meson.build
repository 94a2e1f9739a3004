ui_sources += files(
  'match-chooser.c',
  'match-lights.c',
  'new-rule.c',
  'overlays.c',
  'pattern-view.c',
  'rule-commands.c',
  'rule-form.c',
  'rule-rows.c',
  'rules-panel.c',
)
