import { existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { conflict, textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { finishChanges } from "../../library/changes.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { sharedSkills } from "../../library/team/shared-skills.js";
import type { Workspace } from "../../workspace/workspace.js";
import { storeFolders } from "../exchange/served.js";
import { type Part, writeBackupFile } from "./backup-file.js";
import { messages } from "./messages.js";
import { backedUpTables, inSnapshot, pagesOf } from "./tables.js";

export interface Backup {
  readonly file: string;
  readonly skills: number;
  /** By table. */
  readonly rows: Readonly<Record<string, number>>;
}

export interface WrittenBackup extends Backup {
  readonly bytes: number;
  /** Why each skill that could not be read is missing. */
  readonly leftOut: readonly Text[];
}

/** Writes every record and every skill, as they are at one moment, to one file. Servers may go on running. */
export async function backUp(workspace: Workspace, file: string, force = false): Promise<WrittenBackup> {
  if (existsSync(file) && !(force && statSync(file).isFile())) {
    throw conflict(messages.exists({ path: file }));
  }
  mkdirSync(dirname(file), { recursive: true });
  const store = await workspace.store();
  const leftOut: Text[] = [];
  const folders = sharesLibrary(workspace) ? undefined : await currentFolders(workspace, leftOut);
  const counts = { skills: 0, rows: {} as Record<string, number> };

  async function* parts(snapshot: Store): AsyncGenerator<Part> {
    const applied = await snapshot.selectFrom("migrations").select("name").execute();
    yield { part: "head", migrations: applied.map(({ name }) => name) };
    for (const table of backedUpTables) {
      counts.rows[table] = 0;
      for await (const rows of pagesOf(snapshot, table)) {
        counts.rows[table] += rows.length;
        yield { part: "rows", table, rows };
      }
    }
    const { skills } = folders ?? (await sharedSkills(snapshot).list());
    counts.skills = skills.length;
    yield { part: "skills", skills };
  }

  await inSnapshot(store, (snapshot) => writeBackupFile(file, parts(snapshot)));
  return { file, bytes: statSync(file).size, ...counts, leftOut };
}

async function currentFolders(workspace: Workspace, leftOut: Text[]): ReturnType<typeof storeFolders> {
  await finishChanges(workspace);
  for (const { path, severity, message } of (await workspace.catalog.current()).diagnostics) {
    if (severity === "error") leftOut.push(messages.leftOut({ subject: path, problem: message }));
  }
  return storeFolders(workspace, (skill, error) =>
    leftOut.push(messages.leftOut({ subject: skill, problem: textOf(error) })),
  );
}
