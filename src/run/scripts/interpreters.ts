import { execFile } from "node:child_process";
import { delimiter, dirname, extname, isAbsolute } from "node:path";
import { promisify } from "node:util";
import { invalid } from "../../base/errors.js";
import { locateProgram } from "../../base/run-process.js";
import { messages } from "../messages.js";

export interface Installation {
  readonly program: string;
  /** What it needs to read in order to run. */
  readonly paths: readonly string[];
  readonly variables?: NodeJS.ProcessEnv;
}

export type Language = "python" | "node" | "bash";

const BY_EXTENSION: Readonly<Record<string, Language>> = {
  ".py": "python",
  ".js": "node",
  ".mjs": "node",
  ".cjs": "node",
  ".sh": "bash",
  ".bash": "bash",
};

/** By the file's extension or, if it has none, by its first line. */
export function languageOf(path: string, content: Buffer): Language {
  const named = /^#!.*\b(python|node|(?:ba)?sh)[\d.]*\b/.exec(content.toString("utf8", 0, 200))?.[1];
  const language = extname(path) ? BY_EXTENSION[extname(path).toLowerCase()] : named === "sh" ? "bash" : named;
  if (language) return language as Language;
  throw invalid(messages.notAScript({ path }));
}

export const node: Installation = {
  program: process.execPath,
  paths: [process.execPath, `${dirname(dirname(process.execPath))}/lib`],
};

/** Outside a virtual environment, a link to the program may lie where the sandbox does not reach. */
const PRINT_PATHS = `import json, os, site, sys
program = sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable)
print(json.dumps([program, sys.prefix, sys.base_prefix, site.getusersitepackages(), site.getuserbase()]))`;

/** The search path without the folders that a package runner adds, where one script could leave a program for the next. */
export function searchPath({ Path = "", PATH = Path }: NodeJS.ProcessEnv): string {
  return PATH.split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"))
    .join(delimiter);
}

const pythons = new Map<string | undefined, Promise<Installation | undefined>>();

/** The user's Python, behind whatever shim or virtual environment. A shim would not work in a scrubbed environment. */
export function findPython(variables: NodeJS.ProcessEnv): Promise<Installation | undefined> {
  if (!pythons.has(variables.PATH))
    pythons.set(variables.PATH, askPython({ ...variables, PATH: searchPath(variables) }));
  return pythons.get(variables.PATH)!;
}

async function askPython(env: NodeJS.ProcessEnv): Promise<Installation | undefined> {
  for (const name of ["python3", "python"]) {
    // -I keeps modules in the working folder from being imported.
    const ask = async (): Promise<{ stdout: string }> =>
      promisify(execFile)(locateProgram(name, env), ["-I", "-c", PRINT_PATHS], {
        env,
        timeout: 30_000,
        windowsHide: true,
      });
    const answer = await ask().catch(() => undefined);
    if (!answer) continue;
    const [program, prefix, basePrefix, userPackages, userBase] = JSON.parse(answer.stdout);
    const variables = { PYTHONUSERBASE: userBase, PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" };
    return { program, paths: [prefix, basePrefix, userPackages], variables };
  }
  return undefined;
}
