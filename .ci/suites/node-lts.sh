#!/usr/bin/env bash
# The README's tests again, on the current long-term release of Node.
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
micromamba create -y -q -p "$prefix/node" -c conda-forge 'nodejs=24'
PATH="$prefix/node/bin:$PATH" npm test
