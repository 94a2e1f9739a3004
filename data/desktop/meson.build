# A desktop ignores a program that is not on its PATH, as under ~/.local or /opt.
on_path = prefix in ['/usr', '/usr/local', '/app']
desktop_entry = configure_file(
  input: app_id + '.desktop.in',
  output: '@PLAINNAME@',
  configuration: {'program': on_path ? 'piena' : '"@0@"'.format(prefix / get_option('bindir') / 'piena')},
)

foreach name, how : {
  app_id + '.desktop': ['desktop', 'applications', desktop_entry],
  app_id + '.metainfo.xml': ['xml', 'metainfo'],
  app_id + '.xml': ['xml', 'mime/packages'],
}
  i18n.merge_file(
    input: how.get(2, name + '.in'),
    output: name,
    type: how[0],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / how[1],
  )
endforeach

configure_file(
  input: app_id + '.thumbnailer.in',
  output: '@BASENAME@',
  configuration: {'bindir': prefix / get_option('bindir')},
  install_dir: datadir / 'thumbnailers',
)
