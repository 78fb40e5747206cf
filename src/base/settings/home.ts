import { resolve } from "node:path";

// Apart from the settings, so that a hook finds its warm process without loading them.

export function userHomeOf(variables: NodeJS.ProcessEnv): string {
  const given = process.platform === "win32" ? variables.USERPROFILE : variables.HOME;
  if (given) return given;
  const os = process.getBuiltinModule("node:os");
  try {
    return os.homedir();
  } catch {
    // A container's user may have no home. Nothing can lie under the null device, so nothing is found or kept.
    return os.devNull;
  }
}

/** Hosts and settings files pass `~` on as it was typed. */
export function resolveTyped(base: string, path: string, variables: NodeJS.ProcessEnv): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => userHomeOf(variables)),
  );
}

export function homeOf(given: string | undefined, cwd: string, variables: NodeJS.ProcessEnv): string {
  return resolveTyped(cwd, given || variables.REPERTOIRE_HOME || "~/.repertoire", variables);
}
