#!/bin/bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

chmod go= .
chmod -R u+x bin

mapfile -t packages <packages.txt
if [ ${#packages[@]} -gt 0 ] && ! dpkg-query --status "${packages[@]}" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"
fi
if [ -e extra-setup.sh ]; then
  bash -e extra-setup.sh
fi

# A dauber that cannot start should fail the build, and not the first student.
bin/dauber --version
