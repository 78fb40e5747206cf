#!/usr/bin/env bash
# The dashboard in Chromium, and the Python example, each against the built server. Some tests start PostgreSQL, and
# some use the default embedding model. TEST_MODELS may name a folder that has it. Arguments go to Vitest.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v chromium >/dev/null || ! command -v python3 >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium python3 >/dev/null
fi
bash .ci/install-postgres.sh
if [ -z "${TEST_MODELS:-}" ]; then
  TEST_MODELS=$(mktemp -d)
  trap 'rm -rf "$TEST_MODELS"' EXIT
  REPERTOIRE_MODELS=$TEST_MODELS node dist/repertoire.cjs model pull --home "$TEST_MODELS/home"
fi
npx vite build web --logLevel warn
TEST_MODELS=$TEST_MODELS FURTHER_TESTS=server npx vitest run "$@"
