#!/usr/bin/env bash
# The package as users install it.
set -euo pipefail
# The tests' empty home would hide npm's own settings and cache.
npm_config_userconfig=$(npm config get userconfig) npm_config_cache=$(npm config get cache) \
  FURTHER_TESTS=package npx vitest run
