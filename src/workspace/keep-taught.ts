import { join } from "node:path";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";
import { textOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { hasDatabase } from "../base/store/database-file.js";
import type { Snapshot } from "../library/catalog.js";
import { notebookStamp } from "../load/feedback/notes.js";
import { messages } from "./routing-messages.js";
import type { Teaching } from "./taught-notes.js";
import type { Workspace } from "./workspace.js";

/** A small file that says what the notebook holds, as reading the notebook itself would slow every prompt. */
const receiptFile = (home: string): string => join(home, "cache", "taught");

export function writeReceipt({ home, notice }: Environment, teaching: Teaching): void {
  writeCacheFile(receiptFile(home), { header: { notebook: notebookStamp(home), teaching }, sections: [] }, notice);
}

/** Undefined if the notebook is missing, damaged, another release's, or still without its marks. */
export function teachingInNotebook(home: string): Teaching | undefined {
  const receipt = readCacheFile<{ notebook: string; teaching: Teaching }>(receiptFile(home))?.header;
  return receipt?.teaching.stamp && receipt.notebook === notebookStamp(home) ? receipt.teaching : undefined;
}

/** New names by old: of the skills that are gone from the library while another has their description. */
export function renamedIn(snapshot: Snapshot, descriptions: Teaching["descriptions"]): Map<string, string> {
  const gone = Object.entries(descriptions).filter(([name]) => !snapshot.find(name));
  if (gone.length === 0) return new Map();
  const names = new Map(snapshot.all().map(({ name, description }) => [description, name]));
  return new Map(
    gone.flatMap(([name, description]) => (names.has(description) ? [[name, names.get(description)!]] : [])),
  );
}

const marksSkills = (teaching?: Teaching): boolean => Object.keys(teaching?.descriptions ?? {}).length > 0;

/**
 * A workspace whose router obeys every mark. The router reads marks from a cache, and never opens the database, so
 * this makes that cache again when it is lost or a marked skill has been renamed.
 */
export function keepTaught(workspace: Workspace): Workspace {
  const { home, catalog, router } = workspace;
  let teaching: Teaching | undefined;
  let checked: { readonly state: string; readonly done: Promise<void> } | undefined;

  async function check(): Promise<void> {
    const found = teachingInNotebook(home);
    const isWhole = found && (!marksSkills(found) || renamedIn(await catalog.current(), found.descriptions).size === 0);
    if (!isWhole && hasDatabase(workspace)) await (await import("./learn-routing.js")).learnTeaching(workspace);
    const before = teaching;
    teaching = isWhole ? found : teachingInNotebook(home);
    // The router lets a large notebook's changes lag by some seconds, unless it is asked to wait.
    if (before && before.stamp !== teaching?.stamp) await router.route("", { wait: true });
  }

  async function ready(): Promise<void> {
    const state = `${notebookStamp(home)} ${marksSkills(teaching) && (await catalog.current()).fingerprint}`;
    if (checked?.state !== state) {
      const report = (error: unknown): void => workspace.notice(messages.withoutMarks({ cause: textOf(error) }));
      checked = { state, done: check().catch(report) };
    }
    return checked.done;
  }

  const route: typeof router.route = (request, options) => ready().then(() => router.route(request, options));
  return { ...workspace, router: { ...router, route } };
}
