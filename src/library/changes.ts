import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { conflict, textOf } from "../base/errors.js";
import { isInside, realFolder } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import type { Settings } from "../base/settings/settings.js";
import { fromRow } from "../base/store/rows.js";
import type { Store } from "../base/store/store.js";
import { keyName } from "../skill/skill.js";
import type { Catalog } from "./catalog.js";
import {
  type Change,
  type ChangeRow,
  changeFromRow,
  logChanges,
  type NewChange,
  rowsOf,
  withSkillLock,
} from "./change-log.js";
import { messages } from "./change-messages.js";
import { type Attributes, applyAttributes, type Layout, readAttributes, relocated } from "./layout.js";
import { projectOf } from "./projects.js";
import type { SkillFile } from "./skill-files.js";
import { membershipOf, sharesLibrary } from "./team/membership.js";
import { mirroredStamp, type UpdateOptions, updateMirror } from "./team/mirror.js";
import { moveSharedSkills, sharedSkills } from "./team/shared-skills.js";
import { readVersion, skillFilesIn, storeFiles, versionIn, versionOrNull } from "./versions.js";
import { finishWrite, writeFolder } from "./write-folder.js";

/** The part of a workspace that changing a library takes. */
export interface LibraryAccess extends Environment {
  readonly catalog: Catalog;
  readonly actor: string;
  store(): Promise<Store>;
}

/**
 * Changes a skill of the library, and logs it. The change is decided in one transaction, in which `alongside` may refuse it or
 * write rows of its own; the files follow. If the process dies in between, `finishChanges` writes them.
 */
export async function changeSkill(
  library: LibraryAccess,
  change: NewChange,
  alongside?: (transaction: Store) => Promise<void>,
): Promise<Change> {
  await finishChanges(library);
  if (sharesLibrary(library)) {
    const [made] = await shareChanges(library, [change], alongside);
    await finishChanges(library);
    return made!;
  }
  const store = await library.store();
  const { skill, from, to } = change;
  const [latest] = await rowsOf(store, { skill, limit: 1 });
  const earlier = layoutOf(latest);
  const isRestore = change.kind === "restore";
  const { top } = projectOf(library, isRestore ? library.cwd : change.folder);
  const project = keyName(skill) === skill ? undefined : realFolder(top);
  const folder = realFolder(isRestore ? relocated(change.folder, earlier, project) : change.folder);
  const copies = await copiesFor(library, change, earlier, project);
  const undoesAnother =
    change.kind === "rollback" && change.proposal && latest && latest.to_version !== from && latest.folder !== folder;
  if (undoesAnother && latest.to_version && versionIn(latest.folder, library.settings) === latest.to_version) {
    throw conflict(messages.madeElsewhere({ skill, path: latest.folder }));
  }
  if (isInside(realFolder(join(library.home, "team")), folder)) {
    throw conflict(messages.teamOwned({ skill }));
  }
  const row = await withSkillLock(store, skill, async (transaction) => {
    await alongside?.(transaction);
    const files = skillFilesIn(folder, library.settings);
    const overtaken = from !== to && isBehind(await rowsOf(transaction, { skill }), from, library.settings);
    if (overtaken || versionOrNull(files) !== from) {
      throw conflict(messages.overtaken({ skill, path: folder }));
    }
    if (from) await storeFiles(transaction, skill, files);
    const layout = { project, attributes: readAttributes(folder, files, earlier?.attributes), copies };
    const by = { actor: library.actor, unwrittenBy: library.home, layout };
    return (await logChanges(transaction, [{ ...change, folder }], by))[0]!;
  });
  await writeOut(library, store, row);
  return changeFromRow(row);
}

const layoutOf = (row: ChangeRow | undefined): Layout | undefined => row && fromRow("changes", row).layout;

/** The copies that a change also goes to: those that hold its `from` now or, for a restore, that were archived with it. */
async function copiesFor(
  library: LibraryAccess,
  { kind, skill, from }: NewChange,
  earlier: Layout | undefined,
  project: string | undefined,
): Promise<Layout["copies"]> {
  const before = new Map(
    Object.entries(earlier?.copies ?? {}).map(([folder, kept]) => [relocated(folder, earlier, project), kept]),
  );
  const folders = kind === "restore" ? [...before.keys()] : (await library.catalog.current()).withKey(skill)?.copies;
  const copies: Record<string, Attributes> = {};
  for (const folder of (folders ?? []).filter((folder) => existsSync(dirname(folder))).map(realFolder)) {
    const files = skillFilesIn(folder, library.settings);
    if (versionOrNull(files) === from) copies[folder] = readAttributes(folder, files, before.get(folder));
    else library.notice(messages.copyDiffers({ skill, path: folder }));
  }
  return copies;
}

/**
 * Whether a folder at this version has yet to receive a logged change. On one machine, an older version in a folder
 * that was written means that a person reverted it. With a shared database, it means that this disk is behind.
 */
function isBehind(log: readonly ChangeRow[], version: string | null, settings: Settings): boolean {
  const [latest] = log;
  if (!latest || latest.to_version === version) return false;
  return Boolean(latest.unwritten_by || (settings.database && log.some((row) => row.from_version === version)));
}

/** Changes skills of a shared library, all or none. The files follow on every server, and here at `finishChanges`. */
export async function shareChanges(
  library: LibraryAccess,
  changes: readonly NewChange[],
  alongside?: (transaction: Store) => Promise<void>,
): Promise<Change[]> {
  const skills = changes.map(({ skill }) => skill);
  const rows = await withSkillLock(await library.store(), skills, async (transaction) => {
    await alongside?.(transaction);
    await moveSharedSkills(transaction, changes);
    return logChanges(transaction, changes, { actor: library.actor });
  });
  return rows.map(changeFromRow);
}

/** Writes the files of changes that were decided here and then interrupted or, in a shared library, anywhere. */
export async function finishChanges(library: LibraryAccess, options: UpdateOptions = {}): Promise<void> {
  const store = await library.store();
  const mirror = membershipOf(library);
  if (mirror?.kind === "shared") {
    const before = mirroredStamp(mirror);
    const after = await updateMirror(library, mirror, sharedSkills(store), options);
    if (options.thorough || after !== before) library.catalog.invalidate();
    return;
  }
  const unwritten = store.selectFrom("changes").selectAll().where("unwritten_by", "=", library.home).orderBy("seq");
  for (const row of await unwritten.execute()) {
    await writeOut(library, store, row).catch((error: unknown) =>
      library.notice(messages.unfinished({ skill: row.skill, reason: textOf(error) })),
    );
  }
}

async function writeOut(library: LibraryAccess, store: Store, row: ChangeRow): Promise<void> {
  const failure = await withSkillLock(store, row.skill, async (transaction) => {
    const now = await transaction.selectFrom("changes").selectAll().where("seq", "=", row.seq).executeTakeFirst();
    if (!now) return conflict(messages.unwritten({ skill: row.skill, path: row.folder }));
    if (!now.unwritten_by) return undefined;
    const wanted = row.to_version ? await readVersion(transaction, row.to_version) : [];
    const { attributes = {}, copies = {} } = layoutOf(row) ?? {};
    try {
      replaceVersion(library, row.folder, row.from_version, wanted, attributes);
    } catch (error) {
      // A write that got as far as moving files is carried through, not undone.
      if (!finishWrite(library.home, row.folder)) {
        await withdraw(transaction, row);
        return error;
      }
    }
    for (const [folder, own] of Object.entries(copies)) {
      try {
        replaceVersion(library, folder, row.from_version, wanted, own);
      } catch (error) {
        library.notice(messages.copyUnchanged({ path: folder, reason: textOf(error) }));
      }
    }
    await transaction.updateTable("changes").set({ unwritten_by: null }).where("seq", "=", row.seq).execute();
    return undefined;
  });
  library.catalog.invalidate();
  if (failure) throw failure;
}

/** Brings a folder from the version `from` to `files`, unless it is there already. It keeps no record. */
function replaceVersion(
  { home, settings, notice }: Environment,
  folder: string,
  from: string | null,
  files: readonly SkillFile[],
  attributes: Attributes,
): void {
  finishWrite(home, folder);
  const present = skillFilesIn(folder, settings);
  const version = versionOrNull(present);
  if (version !== versionOrNull(files)) {
    if (version !== from) throw conflict(messages.edited({ path: folder }));
    const withModes = files.map((file) => ({ ...file, mode: attributes[file.path]?.mode }));
    writeFolder(home, realFolder(folder), present, withModes);
  }
  try {
    applyAttributes(folder, files, attributes);
  } catch (error) {
    notice(messages.attributes({ path: folder, reason: textOf(error) }));
  }
}

async function withdraw(transaction: Store, { seq, kind, proposal }: ChangeRow): Promise<void> {
  await transaction.deleteFrom("changes").where("seq", "=", seq).execute();
  if (!proposal) return;
  const status = kind === "register" ? "open" : "registered";
  await transaction.updateTable("proposals").set({ status }).where("id", "=", proposal).execute();
}
