<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/missing-files">
    <file>missing-dialog.ui</file>
  </gresource>
</gresources>
