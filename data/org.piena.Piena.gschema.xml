<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.piena.Piena" path="/org/piena/Piena/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>760</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window is maximized</summary>
    </key>
    <key name="left-width" type="i">
      <default>250</default>
      <summary>Width of the left panels</summary>
    </key>
    <key name="right-width" type="i">
      <default>270</default>
      <summary>Width of the right panels</summary>
    </key>
    <key name="layers-height" type="i">
      <default>190</default>
      <summary>Height of the upper right panels</summary>
    </key>
    <key name="show-panels" type="b">
      <default>true</default>
      <summary>Show the panels</summary>
    </key>
    <key name="show-grid" type="b">
      <default>true</default>
      <summary>Show the grid</summary>
    </key>
    <key name="show-numbers" type="b">
      <default>false</default>
      <summary>Show cell numbers and axes</summary>
    </key>
    <key name="show-hotspots" type="b">
      <default>true</default>
      <summary>Show hotspots and shapes</summary>
    </key>
    <key name="show-labels" type="b">
      <default>true</default>
      <summary>Show the names of objects</summary>
    </key>
    <key name="dim-layers" type="b">
      <default>false</default>
      <summary>Dim all layers but the current one</summary>
    </key>
    <key name="animate" type="b">
      <default>true</default>
      <summary>Play animations while the window is active</summary>
    </key>
    <key name="smooth" type="b">
      <default>false</default>
      <summary>Interpolate enlarged art</summary>
    </key>
    <key name="theme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark theme, or that of the desktop</summary>
    </key>
    <key name="grid-strength" type="i">
      <range min="5" max="100"/>
      <default>25</default>
      <summary>Opacity of the grid, in percent</summary>
    </key>
    <key name="undo-memory" type="i">
      <range min="16" max="16384"/>
      <default>256</default>
      <summary>Memory for each map’s undo steps, in MiB</summary>
    </key>
    <key name="last-export" type="a{sv}">
      <default>{}</default>
      <summary>The settings of the last export, proposed for maps that have none</summary>
    </key>
    <key name="project-exports" type="a{sv}">
      <default>{}</default>
      <summary>The folder and settings that each project was last exported with, by its address</summary>
    </key>
    <key name="export-on-save" type="b">
      <default>false</default>
      <summary>Repeat a map’s export whenever it is saved</summary>
    </key>
    <key name="engine" type="s">
      <default>""</default>
      <summary>The export target that Run in Engine starts; if empty, it asks</summary>
    </key>
    <key name="engine-commands" type="a{sv}">
      <default>{}</default>
      <summary>The command that starts each engine, by export target</summary>
    </key>
    <key name="views" type="a{s(ddd)}">
      <default>{}</default>
      <summary>The center and zoom that recent maps were last seen at</summary>
    </key>
  </schema>
</schemalist>
