# shellcheck shell=bash
# Completion of piena and piena-cli for bash. Where it offers nothing, bash offers files.

_piena_offer () {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2> /dev/null
}

_piena () {
  [[ $2 != -* ]] || _piena_offer '--sample --version --help' "$2"
}

_piena_cli () {
  local word=$2 before=$3 options=

  # Bash splits --form=tiles into three words.
  [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
  case ${COMP_WORDS[1]} in
    render) options='--region= --scale= --size= --smooth --hide-layer= --grid' ;;
    info | check) options='--json' ;;
    probe) options='--pixel= --cell=' ;;
    path) options='--from= --to= --moves=' ;;
    export) options='--target= --preset= --form= --player --no-player --watch' ;;
    import) options='--cell= --to= --art-cell=' ;;
    diff) options='--json --picture= --path= --git' ;;
    merge) options='--path=' ;;
  esac

  if ((COMP_CWORD == 1)); then
    _piena_offer 'render convert info probe path check export import diff merge --help --version' "$word"
  elif [[ $word == -* ]]; then
    _piena_offer "$options --help" "$word"
  else
    case $before in
      --target) _piena_offer 'bundle godot phaser love flare tiled cocos' "$word" ;;
      --form) _piena_offer 'tiles baked' "$word" ;;
      --moves) _piena_offer '4 8' "$word" ;;
      --preset) _piena_offer 'generic 2.5d' "$word" ;;
    esac
  fi
}

complete -o default -F _piena piena
complete -o default -F _piena_cli piena-cli
