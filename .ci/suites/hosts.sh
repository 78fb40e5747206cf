#!/usr/bin/env bash
# The real Claude Code, Codex, Gemini CLI and OpenCode against a scripted model, with no network but loopback. Linux only.
# HOST_PROGRAMS may name a folder in which they are installed already. Arguments go to Vitest, or name a benchmark.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ -z "${HOST_PROGRAMS:-}" ]; then
  HOST_PROGRAMS=$(mktemp -d)
  trap 'rm -rf "$HOST_PROGRAMS"' EXIT
  npm install --prefix "$HOST_PROGRAMS" --no-audit --no-fund --ignore-scripts \
    @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
  # Their install scripts put the binary for this system in place.
  for script in @anthropic-ai/claude-code/install.cjs opencode-ai/postinstall.mjs; do
    env -i PATH="$PATH" HOME="$HOST_PROGRAMS" node "$HOST_PROGRAMS/node_modules/$script"
  done
fi
PATH=$PATH:/usr/sbin:/sbin
# The hosts' sandboxes need the last two.
type ip git bwrap socat >/dev/null 2>&1 || { apt-get update -qq && apt-get install -y -qq iproute2 git bubblewrap socat; }

runner=(vitest run)
[[ "${1:-}" != bench/* ]] || runner=(tsx)

isolate=(unshare --net)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)
HOST_PROGRAMS=$HOST_PROGRAMS FURTHER_TESTS=hosts "${isolate[@]}" \
  bash -c 'ip link set lo up && exec npx "$@"' hosts "${runner[@]}" "$@"
