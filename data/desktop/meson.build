foreach name, how : {
  app_id + '.desktop': ['desktop', 'applications'],
  app_id + '.metainfo.xml': ['xml', 'metainfo'],
  app_id + '.xml': ['xml', 'mime/packages'],
}
  i18n.merge_file(
    input: name + '.in',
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
