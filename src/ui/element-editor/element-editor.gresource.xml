<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/element-editor">
    <file>element-panel.ui</file>
    <file>frames-form.ui</file>
    <file>seam-dialog.ui</file>
  </gresource>
</gresources>
