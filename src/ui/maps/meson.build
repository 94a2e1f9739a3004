ui_sources += files(
  'map-files.c',
  'map-row.c',
  'map-rows.c',
  'maps-panel.c',
  'maps.c',
)
