import { readlinkSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tryOr } from "../base/errors.js";
import { readJsonIfIntact, rename } from "../base/files.js";
import { packagePath, packageVersion } from "../base/package-files.js";
import { realFolder } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import { programFolder } from "../hosts/shipped-skills.js";
import type { Launch } from "./install-record.js";
import { LAUNCHER, lastingNodePath } from "./launcher.js";
import { programFiles } from "./program-files.js";
import { syncFolder } from "./sync-folder.js";
import { isOlder } from "./versions.js";

// Hosts run a copy of the program in the home, which outlasts the clone or the package that it came from.

type Where = Pick<Environment, "home" | "variables">;

/** Written last, so a copy that has it is whole. plugin/start.cjs reads it too. */
const ORIGIN_FILE = "origin.json";

interface Origin {
  readonly version: string;
  readonly from: string;
  readonly built: number;
}

const thisBuild = (): Origin => ({
  version: packageVersion(),
  from: packagePath(),
  built: statSync(packagePath("dist", "repertoire.cjs")).mtimeMs,
});

export function launchOfCopy({ home, variables }: Where): Omit<Launch, "options"> {
  const folder = programFolder(home);
  const script = join(folder, "dist", "repertoire.cjs");
  if (process.platform === "win32") return { node: lastingNodePath(variables), script };
  return { node: join(folder, "node"), script, launcher: join(folder, "repertoire") };
}

export function copyProgram(where: Where): void {
  const folder = programFolder(where.home);
  if (realFolder(folder) !== realFolder(packagePath())) {
    syncFolder(folder, [
      ...programFiles(),
      { to: "repertoire", text: LAUNCHER, mode: 0o700 },
      { to: ORIGIN_FILE, text: JSON.stringify(thisBuild()) },
    ]);
  }
  const { node: link, launcher } = launchOfCopy(where);
  const node = lastingNodePath(where.variables);
  if (!launcher || tryOr(() => readlinkSync(link), "") === node) return;
  rmSync(`${link}.new`, { force: true });
  symlinkSync(node, `${link}.new`);
  rename(`${link}.new`, link);
}

/** After an upgrade of the package, the hooks must not go on with code that is older than the home's database. */
export function refreshProgramCopy(where: Where): void {
  const origin = readJsonIfIntact(join(programFolder(where.home), ORIGIN_FILE)) as Origin | undefined;
  if (!origin) return;
  const { version, from, built } = thisBuild();
  if (isOlder(origin.version, version) || (origin.from === from && origin.built !== built)) copyProgram(where);
}

export function removeProgramCopy(home: string): void {
  rmSync(programFolder(home), { recursive: true, force: true, maxRetries: 5 });
}
