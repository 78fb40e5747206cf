import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { conflict, failed } from "../../base/errors.js";
import { engineOf } from "../../base/store/engine.js";
import { isKnownMigration } from "../../base/store/migrate.js";
import { deleteLabelTasks } from "../../base/store/migrations/teaching.js";
import { type AnyRow, insertNew, renewStamp, type Store, untyped } from "../../base/store/store.js";
import type { TableName } from "../../base/store/tables.js";
import { rootForNewSkills } from "../../evolve/register/open-proposal.js";
import { publishProbation } from "../../evolve/register/publish-probation.js";
import type { SkillProfile } from "../../library/catalog.js";
import { finishChanges } from "../../library/changes.js";
import { keyAt } from "../../library/names.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { folderNameFor, type SkillVersion } from "../../library/team/mirror.js";
import { readVersion, versionIn } from "../../library/versions.js";
import { createFolder, removeFolder } from "../../library/write-folder.js";
import { moveRecords } from "../../records/move-records.js";
import { keyName } from "../../skill/skill.js";
import { learnTeaching } from "../../workspace/learn-routing.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Backup } from "./back-up.js";
import { readBackupFile } from "./backup-file.js";
import { messages } from "./messages.js";
import { advanceSequences, backedUpTables, storedRow } from "./tables.js";

/** Opening a store writes to it, so its rows make no store less empty. */
const HOUSEKEEPING = "retention_marks";

/** Tables that had another name in an earlier release. */
const RENAMED = new Map([["routing_tests", "request_marks"]]);

/** Where the skills of a backup belong in this library. */
interface Destination {
  folderOf(skill: string): string;
  /** The folders made so far. */
  readonly made: string[];
}

/** Fills an empty store, of either kind, from a backup, and puts its skills in the library. It does all or nothing. */
export async function restoreBackup(workspace: Workspace, file: string): Promise<Backup> {
  // Damage may show only at the end, and until then would pass for rows that do not fit.
  for await (const part of readBackupFile(file)) {
    const unknown = part.part === "head" && part.migrations.find((name) => !isKnownMigration(name));
    if (unknown) throw failed(messages.newer({ path: file }));
  }
  for (const folder of workspace.settings.skills) mkdirSync(folder, { recursive: true });
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const root = await rootForNewSkills(workspace);
  const present = (key: string): SkillProfile | undefined => snapshot.withKey(key) ?? snapshot.find(keyName(key));
  const folderOf = (key: string): string => present(key)?.path ?? join(root, folderNameFor(keyName(key)));
  // A skill may now lie in another project, or in none.
  const keyHere = (key: string): string =>
    sharesLibrary(workspace) ? keyName(key) : (present(key)?.key ?? keyAt(workspace, folderOf(key), key));
  const destination: Destination = { folderOf, made: [] };
  const restored = { file, skills: 0, rows: Object.fromEntries(backedUpTables.map((table) => [table, 0])) };

  try {
    await store.transaction().execute(async (transaction) => {
      await claimEmptyTables(transaction);
      for await (const part of readBackupFile(file)) {
        if (part.part === "rows") {
          const table = RENAMED.get(part.table) ?? part.table;
          if (!Object.hasOwn(restored.rows, table)) {
            throw failed(messages.foreignTable({ path: file, table: part.table }));
          }
          const rows = part.rows.map((row) => movedHere(storedRow(table as TableName, row), destination));
          await untyped(transaction).insertInto(table).values(rows).execute();
          restored.rows[table]! += rows.length;
        } else if (part.part === "skills") {
          if (sharesLibrary(workspace)) await shareSkills(transaction, part.skills);
          else await writeSkills(workspace, transaction, part.skills, destination);
          for (const { skill } of part.skills) await moveRecords(transaction, skill, keyHere(skill));
          restored.skills += part.skills.length;
        }
      }
      await advanceSequences(transaction);
      await deleteLabelTasks(transaction);
      await renewStamp(transaction, "teaching");
      await renewStamp(transaction, "history");
    });
  } catch (error) {
    for (const folder of destination.made) removeFolder(folder);
    throw error;
  }
  workspace.catalog.invalidate();
  await finishChanges(workspace);
  await publishProbation(workspace);
  await learnTeaching(workspace);
  return restored;
}

async function claimEmptyTables(transaction: Store): Promise<void> {
  if (engineOf(transaction) === "postgres") {
    await sql`lock table ${sql.join(backedUpTables.map((table) => sql.id(table)))} in exclusive mode`.execute(
      transaction,
    );
  }
  await transaction.deleteFrom(HOUSEKEEPING).execute();
  for (const table of backedUpTables) {
    if (await untyped(transaction).selectFrom(table).selectAll().limit(1).executeTakeFirst()) {
      throw conflict(messages.notEmpty({ table }));
    }
  }
}

/** Changes and proposals name a folder and a home of the machine that made them. */
function movedHere(row: AnyRow, { folderOf }: Destination): AnyRow {
  const moved = typeof row.folder === "string" && typeof row.skill === "string" ? { folder: folderOf(row.skill) } : {};
  return { ...row, ...moved, ...("unwritten_by" in row ? { unwritten_by: null } : {}) } as AnyRow;
}

async function shareSkills(transaction: Store, skills: readonly SkillVersion[]): Promise<void> {
  const named = skills.map((each) => ({ ...each, skill: keyName(each.skill) }));
  await insertNew(transaction, "shared_skills", named);
  await renewStamp(transaction, "skills");
}

async function writeSkills(
  { settings }: Workspace,
  transaction: Store,
  skills: readonly SkillVersion[],
  { folderOf, made }: Destination,
): Promise<void> {
  for (const { skill, version } of skills) {
    const folder = folderOf(skill);
    if (versionIn(folder, settings) === version) continue;
    if (existsSync(folder)) {
      throw conflict(messages.folderDiffers({ skill, path: folder }));
    }
    createFolder(folder, await readVersion(transaction, version));
    made.push(folder);
  }
}
