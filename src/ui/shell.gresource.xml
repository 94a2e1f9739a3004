<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/piena/Piena">
    <file>files/new-map-dialog.ui</file>
    <file>history/history-panel.ui</file>
    <file>layers/layer-row.ui</file>
    <file>layers/layers-panel.ui</file>
    <file>maps/maps-panel.ui</file>
    <file alias="menus.ui">shell/menus.ui</file>
    <file>objects/objects-panel.ui</file>
    <file>overview/overview.ui</file>
    <file alias="page.ui">shell/page.ui</file>
    <file>palette/palette-panel.ui</file>
    <file>forms/property-editor.ui</file>
    <file>properties/properties-panel.ui</file>
    <file>quick-open/quick-open.ui</file>
    <file>start/start-page.ui</file>
    <file alias="status-bar.ui">shell/status-bar.ui</file>
    <file alias="window.ui">shell/window.ui</file>
    <file alias="style.css">shell/style.css</file>
  </gresource>
</gresources>
