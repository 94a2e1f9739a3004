project('piena', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.piena.Piena'
prefix = get_option('prefix')
datadir = prefix / get_option('datadir')
pkgdatadir = datadir / 'piena'

config = configuration_data()
config.set_quoted('PIENA_APP_ID', app_id)
config.set_quoted('PIENA_VERSION', meson.project_version())
config.set_quoted('PIENA_DATADIR', pkgdatadir)
config.set_quoted('PIENA_LOCALEDIR', prefix / get_option('localedir'))
config.set_quoted('PIENA_PREFIX', prefix)
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="piena"',
  '-DG_LOG_DOMAIN="Piena"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  # Callbacks take the parameters that their signal dictates.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wmissing-prototypes',
  '-Wshadow',
  language: 'c',
)

core_dependencies = [
  cc.find_library('m'),
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
]
gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
includes = include_directories('.', 'src')

# What the programs need to run from the build folder: `meson devenv` and the tests use it.
uninstalled = {
  'PIENA_DATADIR': meson.project_source_root() / 'data',
  'PIENA_LOCALEDIR': meson.project_build_root() / 'po',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
}
meson.add_devenv(uninstalled)

subdir('data')
subdir('src')
subdir('po')
subdir('tests')

# All that running needs, without the tests.
alias_target('programs', piena, cli, settings_schema, translations)
