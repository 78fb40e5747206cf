#!/usr/bin/env bash
# The dashboard in Chromium, and the Python example, each against the built server.
# Some tests start PostgreSQL, and one pulls the default embedding model (220 MB).
set -euo pipefail

if ! command -v chromium >/dev/null || ! command -v python3 >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium python3 >/dev/null
fi
bash .ci/install-postgres.sh
npx vite build web --logLevel warn
FURTHER_TESTS=server npx vitest run
