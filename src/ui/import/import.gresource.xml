<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/import">
    <file>import-dialog.ui</file>
    <file>sheet-dialog.ui</file>
  </gresource>
</gresources>
