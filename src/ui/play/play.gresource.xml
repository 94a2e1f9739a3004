<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena/play">
    <file>play-bar.ui</file>
  </gresource>
</gresources>
