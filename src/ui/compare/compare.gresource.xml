<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/compare">
    <file>changes-panel.ui</file>
  </gresource>
</gresources>
