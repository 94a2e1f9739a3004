# shellcheck shell=bash
# What the scripts of this folder share. Sourcing it sets $root, $build and $npm_folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath -m "${PIENA_BUILD_DIR:-$root/_build}")
npm_folder=$root/_build-npm

# install_packages GROUP...: installs what is missing from these groups of packages.txt.
install_packages () {
  if ! command -v apt-get > /dev/null; then
    echo "This system has no apt: docs/building.md lists the packages to install." >&2
    return
  fi

  local group package packages missing=() as_root=()
  for group; do
    read -ra packages <<< "$(sed -n "s/^$group //p" "$root/build-aux/packages.txt" | xargs)"
    for package in "${packages[@]}"; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed* ]] || missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0

  echo "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"
}

# install_npm_packages: installs the versions that tests/engines/package.json names in $npm_folder.
install_npm_packages () {
  local list=$root/tests/engines/package.json
  cmp -s "$list" "$npm_folder/installed.json" && return
  command -v npm > /dev/null || install_packages npm

  mkdir -p "$npm_folder"
  cp "$list" "$npm_folder"
  npm install --prefix "$npm_folder" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error || return
  cp "$list" "$npm_folder/installed.json"
}

# configure [MESON OPTION...]: sets the build folder up. Doing so again finds new Python tests.
# shellcheck disable=SC2120
configure () {
  local again=() log
  [[ ! -f $build/build.ninja ]] || again=(--reconfigure)
  log=$(meson setup "${again[@]}" "$@" "$build" "$root" 2>&1) || { echo "$log" >&2; return 1; }
}
