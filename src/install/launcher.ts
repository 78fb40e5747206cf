import { realpathSync } from "node:fs";
import { onPath } from "../base/processes.js";

/** Homebrew and snap remove the running file at each upgrade, but keep their link to the current one. */
export function lastingNodePath(variables: NodeJS.ProcessEnv): string {
  if (process.execPath.startsWith("/snap/node/")) return process.execPath.replace(/\/\d+\//, "/current/");
  const links = process.execPath.includes("/Cellar/") ? onPath("node", variables) : [];
  return links.find((path) => realpathSync(path) === process.execPath) ?? process.execPath;
}

/**
 * What hosts run, so that their settings name no Node. It starts the Node that the link beside it names. Once that is
 * gone, it links to another: one from a sibling folder, as version managers keep them, or else a usual one.
 */
export const LAUNCHER = `#!/bin/sh
here=\${0%/*}
if [ ! -x "$here/node" ]; then
  siblings=$(readlink "$here/node" | sed -E 's#/v?[0-9]+[.][0-9]+[.][0-9]+[^/]*/#/*/#')
  IFS=
  for node in $siblings "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node; do
    case $node in /*) ;; *) continue ;; esac
    "$node" -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))' \\
      </dev/null 2>/dev/null || continue
    ln -sf "$node" "$here/node" 2>/dev/null
    exec "$node" "$here/dist/repertoire.cjs" "$@"
  done
  echo "Repertoire needs Node 20.19 or later. 需要 Node 20.19 或更高版本。" >&2
  exit 1
fi
exec "$here/node" "$here/dist/repertoire.cjs" "$@"
`;
