#!/usr/bin/env bash
# The package as users install it, and the embedding runtime that it fetches.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
TARBALL=$folder/$(npm pack -s --pack-destination "$folder" | tail -1)
# The tests' empty home would hide npm's own settings and cache.
npm_config_userconfig=$(npm config get userconfig) npm_config_cache=$(npm config get cache) \
  TARBALL=$TARBALL FURTHER_TESTS=package npx vitest run "$@"
