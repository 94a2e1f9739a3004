ui_sources += files(
  'class-editor.c',
  'class-form.c',
  'classes-panel.c',
  'colour-dot.c',
  'editing.c',
  'field-form.c',
  'field-types.c',
  'in-place-entry.c',
  'name-list.c',
  'value-list.c',
)
ui_sources += gnome.compile_resources('classes-resources', 'classes.gresource.xml', c_name: 'piena_classes')
