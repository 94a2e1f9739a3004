<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/far">
    <file>everything.piena</file>
    <file>everything.piena-palette</file>
    <file>sheet.png</file>
  </gresource>
</gresources>
