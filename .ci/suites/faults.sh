#!/usr/bin/env bash
# Kills, crowds, full and read-only disks, and inputs at the limits. The disk tests mount a tmpfs and
# switch user, so they need root on Linux; the mount lasts only as long as this namespace.
set -euo pipefail

export FURTHER_TESTS=faults
if [ "$(id -u)" = 0 ] && unshare --mount true 2>/dev/null; then
  OWN_MOUNTS=1 unshare --mount npx vitest run
else
  echo "No mount namespace here, so the full disk is not tried."
  npx vitest run
fi
