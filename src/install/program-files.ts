import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { packagePath } from "../base/package-files.js";
import { NATIVE } from "../models/runtime-packages.js";

export interface ProgramFile {
  readonly from: string;
  /** Relative to the top of the copy. */
  readonly to: string;
}

interface Manifest {
  readonly files: readonly string[];
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
}

/** What ships, but is only read by people and compilers, or is made again. */
const NOT_RUN = /^(docs|dist\/types)\/|^[^/]+\.md$|\.v8(\.\d+)?$/;

/** The files that make a working copy of this program, which needs nothing from where it was installed. */
export function programFiles(): ProgramFile[] {
  const top = packagePath();
  const { files, optionalDependencies = {} } = manifestIn(top);
  const own = ["package.json", ...files].flatMap((entry) => filesAt(top, entry)).filter((path) => !NOT_RUN.test(path));
  // `model pull` fetches no runtime where one is installed, so the copy must have that too.
  const packages = [...Object.keys(optionalDependencies), NATIVE.name];
  return [
    ...own.map((to) => ({ from: join(top, to), to })),
    ...packages.flatMap((name) => packageFiles(name, top, "")),
  ];
}

/** The files of a package that the one in `user` can load, and of those that it needs in turn. */
function packageFiles(name: string, user: string, place: string): ProgramFile[] {
  const searched = createRequire(join(user, "package.json")).resolve.paths(name) ?? [];
  const folder = searched.map((each) => join(each, name)).find((each) => existsSync(join(each, "package.json")));
  if (!folder) return [];
  const to = join(place, "node_modules", name);
  const { dependencies, optionalDependencies } = manifestIn(folder);
  const own = filesAt(folder, "").filter(
    (path) => !path.startsWith("node_modules/") && (name !== NATIVE.name || NATIVE.needs(path)),
  );
  return [
    ...own.map((path) => ({ from: join(folder, path), to: join(to, path) })),
    ...Object.keys({ ...dependencies, ...optionalDependencies }).flatMap((each) =>
      packageFiles(each, realpathSync(folder), to),
    ),
  ];
}

const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The file `entry`, or all files below it: relative to `top`, and with forward slashes. */
function filesAt(top: string, entry: string): string[] {
  const found = statSync(join(top, entry), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [entry.replaceAll(sep, "/")] : [];
  return readdirSync(join(top, entry)).flatMap((name) => filesAt(top, join(entry, name)));
}
