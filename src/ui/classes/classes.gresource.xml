<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/classes">
    <file>class-editor.ui</file>
    <file>classes-panel.ui</file>
  </gresource>
</gresources>
