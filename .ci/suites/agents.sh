#!/usr/bin/env bash
# The agent examples with their real frameworks, the sandbox, and `ask` killed at each step.
set -euo pipefail
command -v bwrap >/dev/null || { apt-get update -q && apt-get install -y -q bubblewrap; }

# AI SDK 7 needs Node 22.
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
micromamba create -y -q -p "$prefix/node" -c conda-forge 'nodejs=22'
mkdir "$prefix/app"
cp -r examples/agents examples/skills "$prefix/app"
tarball=$prefix/$(npm pack -s --ignore-scripts --pack-destination "$prefix" | tail -1)
(
  cd "$prefix/app"
  echo '{"type": "module"}' >package.json
  PATH="$prefix/node/bin:$PATH" npm install -s --ignore-scripts "$tarball" ai@7 @ai-sdk/openai-compatible@3 zod
)

AI_SDK_7=$prefix FURTHER_TESTS=agents npx vitest run
