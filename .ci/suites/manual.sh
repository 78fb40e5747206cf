#!/usr/bin/env bash
# The manual's examples and links.
set -euo pipefail
FURTHER_TESTS=manual npx vitest run
