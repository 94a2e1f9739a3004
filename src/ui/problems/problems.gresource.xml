<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/problems">
    <file>problems-panel.ui</file>
  </gresource>
</gresources>
