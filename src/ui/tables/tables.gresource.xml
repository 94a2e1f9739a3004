<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/tables">
    <file>csv-import-dialog.ui</file>
    <file>table-panel.ui</file>
  </gresource>
</gresources>
