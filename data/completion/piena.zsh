#compdef piena piena-cli

local map='map:_files -g "*.(#i)(piena|tmx|tmj|json|piena-project|tiled-project)(-.)"' help='--help[list the options]'
local -a subcommands=(
  'render:draw a map into a PNG picture'
  'convert:write a map in another format'
  'info:show the grid, layers, palettes, counts and missing files'
  'probe:say what is at a pixel or cell'
  'path:find the shortest walk between two cells'
  'check:list the problems of a map or a project'
  'export:write a bundle that a game can use'
  'import:make a palette of pictures, folders and atlas definitions'
  'diff:say what changed'
  'merge:merge two versions'
)

if [[ $service == piena ]]; then
  _arguments $help '--sample[open a copy of the sample map]' '--version[print the version]' "*:$map"
  return
fi
if ((CURRENT == 2)); then
  _arguments $help '--version[print the version]' ':command:{_describe command subcommands}'
  return
fi

shift words
((CURRENT--))
case $words[1] in
  render)
    _arguments $help ":$map" ':picture:_files' \
      '--region=[draw only this rectangle]:X,Y,W,H' \
      '(--size)--scale=[enlarge or reduce]:factor' \
      '(--scale)--size=[set the longer side]:pixels' \
      '--smooth[interpolate enlarged art]' \
      '*--hide-layer=[leave out the layers of this name]:name' \
      '--grid[draw the grid]' ;;
  convert)
    _arguments $help ":$map" ':new map:_files' ;;
  info | check)
    _arguments $help ":$map" '--json[print JSON]' ;;
  probe)
    _arguments $help ":$map" '(--cell)--pixel=[look at this map pixel]:X,Y' '(--pixel)--cell=[look at this cell]:P,N' ;;
  path)
    _arguments $help ":$map" '--from=[the cell to start at]:P,N' '--to=[the cell to reach]:P,N' \
      '--moves=[without or with diagonals]:moves:(4 8)' ;;
  import)
    _arguments $help '*:art:_files' '--cell=[the size of the cells]:W,H' '--to=[the palette to make, or to add to]:palette:_files' \
      '--art-cell=[the cell width that the art was drawn for]:W' ;;
  diff)
    _arguments $help ':old version:_files' ':new version:_files' '--json[print JSON]' '--picture=[also draw the changes]:picture:_files' \
      '--path=[the real name of the file]:file:_files' '--git[take the arguments of an external diff]' ;;
  merge)
    _arguments $help ':base:_files' ':ours:_files' ':theirs:_files' '--path=[the real name of the file]:file:_files' ;;
  export)
    _arguments $help ":$map" ':folder:_files -/' \
      '--preset=[use these settings]:preset:{_alternative "presets:preset:(generic 2.5d)" "files:file:_files"}' \
      '--target=[the engine to write for]:target:(bundle godot phaser love flare tiled cocos)' \
      '--watch[export again after each change]' \
      '--form=[how the ground is written]:form:(tiles baked)' \
      '(--no-player)--player[include the web player]' \
      '(--player)--no-player[leave the web player out]' ;;
esac
