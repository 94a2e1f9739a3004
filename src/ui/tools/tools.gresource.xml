<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/tools">
    <file>extent-dialog.ui</file>
    <file>options-bar.ui</file>
    <file>solid-dialog.ui</file>
  </gresource>
</gresources>
