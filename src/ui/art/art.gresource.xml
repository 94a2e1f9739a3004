<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/art">
    <file>element-dialog.ui</file>
    <file>fitting.ui</file>
    <file>frames-form.ui</file>
    <file>import-dialog.ui</file>
    <file>picker.ui</file>
    <file>seam-dialog.ui</file>
    <file>terrain-dialog.ui</file>
    <file>terrain-list.ui</file>
  </gresource>
</gresources>
