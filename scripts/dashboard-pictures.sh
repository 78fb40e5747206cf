#!/usr/bin/env bash
# Takes docs/images/dashboard*.png: scripted prompts go through the real hook and embedding model.
# It needs pngquant, the Inter font and a Chinese one.
set -euo pipefail
cd "$(dirname "$0")/.."

shots=$(mktemp -d)
trap 'rm -rf "$shots"' EXIT
SCREENSHOTS=$shots bash .ci/suites/server.sh activity -t "shows a morning"
pngquant --nofs --strip 128 <"$shots/morning-en.png" >docs/images/dashboard.png
pngquant --nofs --strip 128 <"$shots/morning-zh-CN.png" >docs/images/dashboard.zh-CN.png
