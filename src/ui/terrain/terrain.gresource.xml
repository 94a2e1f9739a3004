<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/terrain">
    <file>terrain-dialog.ui</file>
    <file>terrain-list.ui</file>
  </gresource>
</gresources>
