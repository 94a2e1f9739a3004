ui_sources += files(
  'export-commands.c',
  'export-dialog.c',
  'export-paths.c',
  'exporter.c',
  'options-form.c',
  'picture-dialog.c',
  'project-exporter.c',
)
ui_sources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'piena_export')
