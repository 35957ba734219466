# shellcheck shell=bash
# Sourced by .ci/run: installs a program only if the PATH lacks it.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/ttt-ci
PATH=$PATH:$tools/bin

# need_debian PROGRAM PACKAGE
need_debian() { command -v "$1" >/dev/null || install_debian "$2"; }

need_selenium() { /usr/bin/python3 -c 'import selenium' 2>/dev/null || install_debian python3-selenium; }

install_debian() {
  local sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  [ -n "${apt_updated:-}" ] || $sudo apt-get update -qq
  apt_updated=yes
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >/dev/null
}

# need_conda PROGRAM, which is also the name of its package on conda-forge
need_conda() {
  command -v "$1" >/dev/null && return
  command -v micromamba >/dev/null || { echo "please install $1, or micromamba to fetch it" >&2 && exit 2; }
  local action=create
  [ ! -d "$tools/conda-meta" ] || action=install
  micromamba "$action" --quiet --yes --prefix "$tools" --override-channels --channel conda-forge "$1"
}
