#!/usr/bin/env bash
# The default embedding model, pulled from the hub and run for real.
set -euo pipefail
FURTHER_TESTS=model npx vitest run
