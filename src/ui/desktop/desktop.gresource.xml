<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/desktop">
    <file>manual.ui</file>
  </gresource>
</gresources>
