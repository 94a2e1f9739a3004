ui_sources += files(
  'article.c',
  'desktop.c',
  'manual.c',
  'markdown.c',
  'preferences.c',
  'theme.c',
)
ui_sources += gnome.compile_resources('desktop-resources', 'desktop.gresource.xml', c_name: 'piena_desktop')
