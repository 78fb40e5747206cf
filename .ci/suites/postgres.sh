#!/usr/bin/env bash
# The ordinary tests again, with every store on PostgreSQL.
set -euo pipefail

bash .ci/install-postgres.sh
npx vitest run --config test/further/postgres/vitest.config.ts
