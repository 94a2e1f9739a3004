ui_sources += files(
  'links.c',
  'marks.c',
  'others.c',
  'picking.c',
  'play-bar.c',
  'play.c',
  'playfield.c',
  'problems-panel.c',
  'role-form.c',
  'session.c',
  'survey.c',
  'walk-overlay.c',
  'walk-view.c',
  'whats-here.c',
)
ui_sources += gnome.compile_resources('play-resources', 'play.gresource.xml', c_name: 'piena_play')
