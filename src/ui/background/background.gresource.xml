<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/background">
    <file>fit-mode.ui</file>
  </gresource>
</gresources>
