<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena">
    <file>files/new-map-dialog.ui</file>
    <file>history/history-panel.ui</file>
    <file>layers/layer-row.ui</file>
    <file>layers/layers-panel.ui</file>
    <file>menus.ui</file>
    <file>objects/objects-panel.ui</file>
    <file>page.ui</file>
    <file>palette/palette-panel.ui</file>
    <file>properties/custom.ui</file>
    <file>properties/properties-panel.ui</file>
    <file>start/start-page.ui</file>
    <file>status-bar.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
