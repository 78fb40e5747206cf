import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";

/** A commit that HEAD came to point at, and when. */
interface Checkout {
  readonly commit: string;
  readonly since: number;
}

const COMMIT = /^[0-9a-f]{40,64}$/;
const LOG_ENTRY = /^\S+ ([0-9a-f]{40,64}) [^>\n]*> (\d+) /gm;

/** Tells which commit was checked out in a folder at a time, from Git's own files. It starts no process. */
export function revisionsIn(folder: string): (at: number) => string | undefined {
  const checkouts = checkoutsIn(folder);
  return (at) => checkouts.findLast(({ since }) => since <= at)?.commit;
}

function checkoutsIn(folder: string): Checkout[] {
  try {
    // A transcript may come from another system, or name a folder that is gone.
    const git = isAbsolute(folder) && existsSync(folder) ? gitFolderAround(folder) : undefined;
    return git ? [...loggedCheckouts(git), ...currentCheckout(git)] : [];
  } catch {
    // A repository that cannot be read must not cost the task its record.
    return [];
  }
}

function gitFolderAround(folder: string): string | undefined {
  const git = join(folder, ".git");
  if (!existsSync(git)) return dirname(folder) === folder ? undefined : gitFolderAround(dirname(folder));
  // In a worktree or a submodule it is a file that names the real one.
  const link = read(git);
  return link ? resolve(folder, link.text.replace(/^gitdir: /, "")) : git;
}

function loggedCheckouts(git: string): Checkout[] {
  const log = read(join(git, "logs", "HEAD"));
  if (!log) return [];
  const entries = [...log.text.matchAll(LOG_ENTRY)];
  return entries.map(([, commit, seconds], index) => {
    // Entries give whole seconds. The file's own time places the last one exactly.
    const isExact = index === entries.length - 1 && Math.floor(log.modified / 1_000) === Number(seconds);
    return { commit: commit!, since: isExact ? log.modified : Number(seconds) * 1_000 };
  });
}

/** All that a repository without a log can tell. */
function currentCheckout(git: string): Checkout[] {
  const head = read(join(git, "HEAD"));
  if (!head) return [];
  const branch = /^ref: (refs\/.+)/.exec(head.text)?.[1];
  const shared = resolve(git, read(join(git, "commondir"))?.text ?? "");
  const ref = branch ? (read(join(shared, branch)) ?? packedRef(shared, branch)) : head;
  return ref && COMMIT.test(ref.text) ? [{ commit: ref.text, since: Math.max(head.modified, ref.modified) }] : [];
}

function packedRef(git: string, name: string): ReturnType<typeof read> {
  const packed = read(join(git, "packed-refs"));
  const line = packed?.text.split("\n").find((entry) => entry.endsWith(` ${name}`));
  return packed && line ? { ...packed, text: line.split(" ")[0]! } : undefined;
}

function read(path: string): { text: string; modified: number } | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { text: readFileSync(path, "utf8").trim(), modified: Math.floor(stats.mtimeMs) } : undefined;
}
