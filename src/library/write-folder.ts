import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { codeOf, conflict, failed, invalid } from "../base/errors.js";
import { readBytesIfPresent, readJsonIfIntact, rename, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import { isInside } from "../base/paths.js";
import { isRunning } from "../base/processes.js";
import { messages } from "./messages.js";
import { isSkillFileName, type SkillFile, writeSkillFiles } from "./skill-files.js";

/** Moves a staged file into place or, with none, removes the target. */
interface Move {
  readonly target: string;
  readonly staged?: string;
  /** A hash of what the target held; null if there was none. */
  readonly held: string | null;
}

interface Intent {
  readonly format: 1;
  readonly pid: number;
  readonly folder: string;
  readonly staging: string;
  readonly moves: readonly Move[];
}

const intentsIn = (home: string): string => join(home, "writing");
const intentFor = (home: string, folder: string): string => join(intentsIn(home), `${contentHash(folder)}.json`);

/**
 * Turns a folder that holds `before` into one that holds `after`, touching only the files that differ.
 *
 * Everything is staged first and the moves are noted in the home, so that after a crash another process can do the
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

  // Beside the skill, as a rename cannot cross disks. No file in it is called SKILL.md, so no host loads it.
  const staging = join(dirname(folder), `.repertoire-${contentHash(folder)}`);
  const intentFile = intentFor(home, folder);
  removeFolder(staging);
  mkdirSync(dirname(staging), { recursive: true });
  mkdirSync(staging, { mode: 0o700 });
  try {
    const moves: Move[] = [
      ...written.map((file, index) => stage(folder, file, old.get(file.path), join(staging, String(index)))),
      ...removed.map(({ path, content }) => ({ target: join(folder, path), held: contentHash(content) })),
    ];
    for (const { target } of moves) checkWritable(target, staging);
    writeAtomically(
      intentFile,
      JSON.stringify({ format: 1, pid: process.pid, folder, staging, moves } satisfies Intent),
    );
  } catch (error) {
    removeFolder(staging);
    throw error;
  }
  if (!applyIntent(intentFile)) throw conflict(messages.edited({ path: folder }));
}

/** Makes a new folder, whole or not at all, and with no record. */
export function createFolder(folder: string, files: readonly SkillFile[]): void {
  const draft = join(dirname(folder), ".repertoire-restoring");
  removeFolder(draft);
  try {
    writeSkillFiles(draft, files);
    rename(draft, folder);
  } finally {
    removeFolder(draft);
  }
}

export function removeFolder(folder: string): void {
  if (existsSync(folder)) rmSync(folder, { recursive: true, force: true });
}

/** Completes the writes that killed processes left half done. It needs no lock, and no database. */
export function finishAbandonedWrites(home: string): void {
  if (!existsSync(intentsIn(home))) return;
  for (const name of readdirSync(intentsIn(home)).filter((name) => name.endsWith(".json"))) {
    const intent = readJsonIfIntact(join(intentsIn(home), name)) as Intent | undefined;
    if (intent && !isRunning(intent.pid)) applyIntent(join(intentsIn(home), name));
  }
}

/** Completes a half-done write to one folder, for a caller that holds the skill's lock. False if there is none. */
export function finishWrite(home: string, folder: string): boolean {
  return applyIntent(intentFor(home, folder));
}

function stage(folder: string, file: SkillFile, old: SkillFile | undefined, staged: string): Move {
  const path = resolve(folder, file.path);
  if (!isInside(folder, path)) throw invalid(messages.outsideFolder({ path: file.path }));
  writeFileSync(staged, file.content, { mode: file.executable ? 0o755 : 0o644, flush: true });
  if (old) {
    if (old.executable === file.executable) chmodSync(staged, statSync(path).mode);
    // A linked file stays a link.
    return { staged, target: realpathSync(path), held: contentHash(old.content) };
  }
  if (file.mode !== undefined) chmodSync(staged, file.mode);
  const nearest = nearestExisting(path);
  const leavesFolder = existsSync(folder) && !isInside(folder, realpathSync(nearest));
  if (nearest === path || leavesFolder || !statSync(nearest).isDirectory()) {
    throw conflict(messages.inTheWay({ target: path, path: nearest }));
  }
  return { staged, target: path, held: null };
}

export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function checkWritable(target: string, staging: string): void {
  const parent = nearestExisting(dirname(target));
  accessSync(parent, constants.W_OK);
  if (statSync(parent).dev !== statSync(staging).dev) {
    throw failed(messages.otherDisk({ path: target, staging: dirname(staging) }));
  }
}

/** Every step may be repeated. It makes no move, and gives false, if a file was edited after the note was written. */
function applyIntent(intentFile: string): boolean {
  const intent = readJsonIfIntact(intentFile) as Intent | undefined;
  if (!intent) return false;
  const isEdited = intent.moves.some(({ staged, target, held }) => {
    const content = readBytesIfPresent(target);
    return content && contentHash(content) !== held && (!staged || existsSync(staged));
  });
  for (const { staged, target } of isEdited ? [] : intent.moves) {
    if (staged) {
      mkdirSync(dirname(target), { recursive: true });
      tolerating(["ENOENT"], () => rename(staged, target));
    } else {
      rmSync(target, { force: true });
      for (let parent = dirname(target); isInside(intent.folder, parent); parent = dirname(parent)) {
        tolerating(["ENOENT", "ENOTEMPTY", "EEXIST", "EBUSY"], () => rmdirSync(parent));
      }
    }
  }
  removeFolder(intent.staging);
  rmSync(intentFile, { force: true });
  return !isEdited;
}

function tolerating(codes: readonly string[], action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!codes.includes(codeOf(error) ?? "")) throw error;
  }
}
