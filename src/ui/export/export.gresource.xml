<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/export">
    <file>export-dialog.ui</file>
  </gresource>
</gresources>
