icon_resources = gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'piena_icons')

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')
settings_schema = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_subdir('starter', install_dir: pkgdatadir)
install_subdir('godot', install_dir: pkgdatadir)
install_subdir('player', install_dir: pkgdatadir)
install_subdir('loaders', install_dir: pkgdatadir)
install_subdir('presets', install_dir: pkgdatadir)
install_subdir('schemas', install_dir: pkgdatadir)

# In the checkout, the link of that name stands in for this folder.
install_subdir('../docs', install_dir: pkgdatadir / 'manual', strip_directory: true)

subdir('desktop')
install_data('icons/scalable/apps' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons/symbolic/apps' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

install_man('man/piena.1', 'man/piena-cli.1')
foreach program : ['piena', 'piena-cli']
  install_data('completion/piena.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
  install_data('completion' / program + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
endforeach
install_data('completion/piena.zsh', rename: '_piena', install_dir: datadir / 'zsh/site-functions')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
