import { resolve } from "node:path";

// Apart from the settings, so that a hook finds its warm process without loading them.

export function userHomeOf(variables: NodeJS.ProcessEnv): string {
  const given = process.platform === "win32" ? variables.USERPROFILE : variables.HOME;
  return given || process.getBuiltinModule("node:os").homedir();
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
