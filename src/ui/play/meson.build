ui_sources += files(
  'play-bar.c',
  'play.c',
  'played-map.c',
  'session.c',
)
ui_sources += gnome.compile_resources('play-resources', 'play.gresource.xml', c_name: 'piena_play')
