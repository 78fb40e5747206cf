#!/usr/bin/env bash
# Takes docs/images/dashboard*.png: scripted prompts go through the real hook and embedding model.
# It needs ImageMagick and a Chinese font.
set -euo pipefail
cd "$(dirname "$0")/.."

shots=$(mktemp -d)
trap 'rm -rf "$shots"' EXIT
SCREENSHOTS=$shots bash .ci/suites/server.sh activity -t "shows a morning"
convert "$shots/morning-en.png" -strip +dither -colors 128 PNG8:docs/images/dashboard.png
convert "$shots/morning-zh-CN.png" -strip +dither -colors 128 PNG8:docs/images/dashboard.zh-CN.png
