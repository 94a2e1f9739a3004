<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/conflicts">
    <file>conflict-card.ui</file>
  </gresource>
</gresources>
