import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { codeOf, RepertoireError } from "../support/errors.js";
import { readJsonIfPresent, writeAtomically } from "../support/files.js";
import { contentHash } from "../support/hash.js";
import { isInside } from "../support/paths.js";
import { isSkillFileName, type SkillFile } from "./skill-files.js";

/** Moves a staged file into place or, with none, removes the target. */
interface Move {
  readonly target: string;
  readonly staged?: string;
}

interface Intent {
  readonly format: 1;
  readonly folder: string;
  readonly staging: string;
  readonly moves: readonly Move[];
}

const intentsIn = (home: string): string => join(home, "writing");

/**
 * Turns a folder that holds `before` into one that holds `after`, touching only the files that differ.
 *
 * Everything is staged first and the moves are noted in the home, so that after a crash `finishWrites` can do the
 * rest. Hosts read the folder directly, so new files arrive before SKILL.md does, and old ones leave after it.
 */
export function writeFolder(
  home: string,
  folder: string,
  before: readonly SkillFile[],
  after: readonly SkillFile[],
): void {
  const old = new Map(before.map((file) => [file.path, file]));
  const kept = new Set(after.map(({ path }) => path));
  const rank = ({ path }: SkillFile): number => (isSkillFileName(path) ? 2 : Number(old.has(path)));
  const written = after
    .filter(({ path, content }) => !old.get(path)?.content.equals(content))
    .sort((one, other) => rank(one) - rank(other));
  const removed = before.filter(({ path }) => !kept.has(path)).sort((one, other) => rank(other) - rank(one));

  const name = contentHash(folder);
  // Beside the skill, as a rename cannot cross disks. No file in it is called SKILL.md, so no host loads it.
  const staging = join(dirname(folder), `.repertoire-${name}`);
  const intentFile = join(intentsIn(home), `${name}.json`);
  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging, { recursive: true });
  try {
    const moves: Move[] = [
      ...written.map((file, index) => stage(folder, file, old.get(file.path), join(staging, String(index)))),
      ...removed.map(({ path }) => ({ target: join(folder, path) })),
    ];
    for (const { target } of moves) checkWritable(target, staging);
    writeAtomically(intentFile, JSON.stringify({ format: 1, folder, staging, moves } satisfies Intent));
  } catch (error) {
    rmSync(staging, { recursive: true, force: true });
    throw error;
  }
  carryOut(intentFile);
}

/** Completes the writes that a killed process left half done, and tells whether there were any. */
export function finishWrites(home: string): boolean {
  if (!existsSync(intentsIn(home))) return false;
  const names = readdirSync(intentsIn(home)).filter((name) => name.endsWith(".json"));
  for (const name of names) carryOut(join(intentsIn(home), name));
  return names.length > 0;
}

function stage(folder: string, file: SkillFile, old: SkillFile | undefined, staged: string): Move {
  const path = resolve(folder, file.path);
  if (!isInside(folder, path)) throw new RepertoireError("invalid", `"${file.path}" lies outside the skill's folder.`);
  writeFileSync(staged, file.content, { mode: file.executable ? 0o755 : 0o644, flush: true });
  if (old) {
    if (old.executable === file.executable) chmodSync(staged, statSync(path).mode);
    // A linked file stays a link.
    return { staged, target: realpathSync(path) };
  }
  const nearest = nearestExisting(path);
  const leavesFolder = existsSync(folder) && !isInside(folder, realpathSync(nearest));
  if (nearest === path || leavesFolder || !statSync(nearest).isDirectory()) {
    throw new RepertoireError("conflict", `Cannot write ${path}: ${nearest} is in the way.`);
  }
  return { staged, target: path };
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function checkWritable(target: string, staging: string): void {
  const parent = nearestExisting(dirname(target));
  accessSync(parent, constants.W_OK);
  if (statSync(parent).dev !== statSync(staging).dev) {
    throw new RepertoireError(
      "failed",
      `Cannot replace ${target} safely: it is not on the disk of ${dirname(staging)}.`,
    );
  }
}

/** Every step may be repeated, by this process or by another at the same time. */
function carryOut(intentFile: string): void {
  const intent = readJsonIfPresent(intentFile) as Intent | undefined;
  if (!intent) return;
  for (const { staged, target } of intent.moves) {
    if (staged) {
      mkdirSync(dirname(target), { recursive: true });
      tolerating(["ENOENT"], () => renameSync(staged, target));
    } else {
      rmSync(target, { force: true });
      for (let parent = dirname(target); isInside(intent.folder, parent); parent = dirname(parent)) {
        tolerating(["ENOENT", "ENOTEMPTY", "EEXIST", "EBUSY"], () => rmdirSync(parent));
      }
    }
  }
  rmSync(intent.staging, { recursive: true, force: true });
  rmSync(intentFile, { force: true });
}

function tolerating(codes: readonly string[], action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!codes.includes(codeOf(error) ?? "")) throw error;
  }
}
