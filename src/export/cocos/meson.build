core_sources += files(
  'cocos.c',
  'data.c',
  'items.c',
  'members.c',
  'options.c',
  'pictures.c',
)
