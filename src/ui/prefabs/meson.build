ui_sources += files(
  'following.c',
  'prefab-commands.c',
  'prefab-dialog.c',
  'prefabs-panel.c',
)
