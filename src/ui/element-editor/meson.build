ui_sources += files(
  'blocking-form.c',
  'details-form.c',
  'element-commands.c',
  'element-panel.c',
  'element-view-input.c',
  'element-view-shapes.c',
  'element-view.c',
  'frames-form.c',
  'seam-dialog.c',
  'shape-form.c',
  'sibling-row.c',
  'test-figure.c',
)
ui_sources += gnome.compile_resources('element-editor-resources', 'element-editor.gresource.xml', c_name: 'piena_element_editor')
