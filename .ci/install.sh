# shellcheck shell=bash
# Sourced by .ci/run: installs what it needs, or says what is missing.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/ttt-tools/ci

missing() {
  echo ".ci/run: please install $1" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

# as_root COMMAND...
as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# The linters, Python, Firefox and the manual's tools go in the user's cache, at fixed versions.
# They come first on the PATH, so that the system's own versions make no difference.
need_tools() {
  PATH=$tools/bin:$PATH
  if ! cmp -s .ci/environment.yml "$tools/environment.yml"; then
    has micromamba || missing micromamba
    rm -rf "$tools"
    micromamba create --quiet --yes --no-rc --prefix "$tools" --file .ci/environment.yml
    # The copy is made last, so that an installation that was cut short is done again.
    cp .ci/environment.yml "$tools"
  fi
  npm install --silent --global --prefix "$tools" oxlint@1.100.0
}

# Chromium and WebKit are the system's, in whatever version its users have. Only installing these needs root.
need_browsers() {
  if ! has WebKitWebDriver; then install_debian webkitgtk-webdriver webkit2gtk-driver; fi
  if ! has xvfb-run; then install_debian xvfb; fi
  if ! has xauth; then install_debian xauth; fi
  if chromedriver --version >/dev/null 2>&1; then return; fi
  # Ubuntu's packages of Chromium and its driver are stubs that ask for a snap.
  if grep -qs '^ID=ubuntu' /etc/os-release; then
    missing "Google Chrome or Chromium, and its chromedriver, on the PATH"
  fi
  install_debian chromium-driver
}

# install_debian NAME...: installs a package under the first of its names that this system knows.
install_debian() {
  local name
  has apt-get || missing "$1"
  if [ -z "${apt_updated:-}" ]; then
    as_root apt-get update -qq
    apt_updated=yes
  fi
  for name in "$@"; do
    if apt-get install --simulate "$name" >/dev/null 2>&1; then
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$name" >/dev/null
      return
    fi
  done
  missing "$1"
}
