icon_resources = gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'piena_icons')

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')
settings_schema = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_subdir('starter', install_dir: pkgdatadir)
install_subdir('player', install_dir: pkgdatadir)
install_subdir('presets', install_dir: pkgdatadir)
install_subdir('schemas', install_dir: pkgdatadir)

gnome.post_install(glib_compile_schemas: true)
