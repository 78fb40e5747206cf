#!/usr/bin/env bash
# The ordinary tests again with every store on PostgreSQL, then servers and workers that share one.
# The tests start servers of their own, on free ports and in temporary folders.
set -euo pipefail

if ! compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null && ! command -v initdb >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql >/dev/null
fi
npx vitest run --config test/further/postgres/vitest.config.ts
FURTHER_TESTS=team npx vitest run
