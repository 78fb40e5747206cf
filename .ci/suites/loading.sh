#!/usr/bin/env bash
# Loads the shared loader cases and 10,000 public skills, and holds the skills that we write to the spec's validator.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check skills-ref==0.1.1

export SKILLS_VALIDATOR="$tools/bin/agentskills" SHARED_DATA="${SHARED_DATA:-$PWD/../shared}"
[ -d "$SHARED_DATA/cases" ] || echo "There is no $SHARED_DATA/cases, so the tests on outside data are skipped."
FURTHER_TESTS=loading npx vitest run
