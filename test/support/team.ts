import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { openProposal } from "../../src/evolve/register/open-proposal.js";
import { openLibrary } from "../../src/index.js";
import { backedUpTables, inSnapshot, pagesOf } from "../../src/team/backup/tables.js";
import { draftAdding, invoices } from "./drafts.js";
import { scratch, skill } from "./scratch.js";

export const teamSkills = {
  ...invoices,
  "invoices/scripts/total.sh": "#!/bin/sh\necho 12\n",
  "invoices/assets/logo.png": Buffer.from([0x89, 0, 0xff, 0xfe, 13, 10]),
  ...skill("会议纪要", "整理会议记录，生成会议纪要和待办事项。"),
  ...skill("git-bisect", "Find the commit that introduced a bug by bisecting the git history."),
};

export const INVOICE_REQUEST = "Extract the totals from these supplier invoices";

/** A library on a fresh home, closed when the test ends. */
export async function libraryWith(settings, options = {}) {
  const library = await openLibrary({ home: scratch(), cwd: scratch(), settings, ...options });
  onTestFinished(library.close);
  return library;
}

/** Every file below a folder that is not hidden, with its bytes and whether it may be run. */
export function treeOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name));
  const describe = (file) => `${statSync(file).mode & 0o100} ${readFileSync(file, "latin1")}`;
  return Object.fromEntries(files.map((file) => [relative(folder, file), describe(file)]));
}

/** Opens a proposal that adds a line to the invoices skill, and gives its id. */
export async function proposeLine(workspace, line) {
  const { root } = (await workspace.catalog.current()).get("invoices");
  return (await openProposal(workspace, draftAdding(root.path, line))).proposal.id;
}

/** Every row that a backup holds, by table, without the paths of one machine. */
export async function rowsOf(workspace) {
  return inSnapshot(await workspace.store(), async (snapshot) => {
    const tables = {};
    for (const table of backedUpTables) {
      tables[table] = [];
      for await (const page of pagesOf(snapshot, table)) {
        tables[table].push(...page.map(({ folder, ...row }) => JSON.stringify(row)));
      }
      tables[table].sort();
    }
    return tables;
  });
}
