<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/depth-sort">
    <file>depth-dialog.ui</file>
  </gresource>
</gresources>
