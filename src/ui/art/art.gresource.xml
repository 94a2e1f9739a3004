<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/art">
    <file>element-picker.ui</file>
  </gresource>
</gresources>
