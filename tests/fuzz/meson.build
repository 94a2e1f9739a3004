# They link only with Clang; build-aux/fuzz sets that up.
foreach reader : ['piena', 'clipboard', 'tmx', 'tmj', 'flare', 'cocos']
  executable('fuzz-' + reader, 'fuzz-reader.c', far_resources,
    c_args: '-DREADER="@0@"'.format(reader),
    link_args: '-fsanitize=fuzzer',
    dependencies: core,
    build_by_default: false,
  )
endforeach
executable('fuzz-csv', 'fuzz-csv.c', link_args: '-fsanitize=fuzzer', dependencies: core, build_by_default: false)
executable('fuzz-walk-grid', 'fuzz-walk-grid.c', link_args: '-fsanitize=fuzzer', dependencies: core, build_by_default: false)
executable('fuzz-atlas', 'fuzz-atlas.c', link_args: '-fsanitize=fuzzer', dependencies: core, build_by_default: false)
foreach reader : ['piena-project', 'tiled-project']
  executable('fuzz-' + reader, 'fuzz-project.c', far_resources,
    c_args: '-DREADER="@0@"'.format(reader),
    link_args: '-fsanitize=fuzzer',
    dependencies: core,
    build_by_default: false,
  )
endforeach
