<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/buildings">
    <file>sets-dialog.ui</file>
  </gresource>
</gresources>
