#!/usr/bin/env bash
# Servers and workers that share one PostgreSQL, and what happens when they are killed.
set -euo pipefail

bash .ci/install-postgres.sh
FURTHER_TESTS=team npx vitest run
