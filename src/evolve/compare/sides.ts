import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { invalid } from "../../base/errors.js";
import { realFolder } from "../../base/paths.js";
import { inScratch } from "../../base/scratch.js";
import { readSkillFiles } from "../../library/skill-files.js";
import { readVersion } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { checkOut, findCommit, literal } from "../evaluators/checkout.js";
import { type NamedFiles, readSkillFolder } from "../propose.js";
import { messages } from "./messages.js";

export interface Sides {
  /** Undefined for "no skill". */
  readonly old: NamedFiles | undefined;
  readonly next: NamedFiles;
}

/**
 * Each side is a folder, a skill's name, a stored version, `REVISION:FOLDER`, or a git revision of the other side's
 * folder. The old may also be `none`.
 */
export async function readSides(workspace: Workspace, older: string, newer: string): Promise<Sides> {
  const old = older === "none" ? undefined : await readSide(workspace, older, newer);
  const next = await readSide(workspace, newer, older);
  if (!next) throw invalid(messages.noSkill({ path: newer }));
  if (!old && older !== "none") workspace.notice(messages.againstNone({ skill: next.name, side: older }));
  return { old, next };
}

/** Undefined if the other side's folder is not in this revision. */
async function readSide(workspace: Workspace, side: string, other: string): Promise<NamedFiles | undefined> {
  const snapshot = await workspace.catalog.current();
  const folder = readSkillFolder(workspace, side);
  if (folder) return folder;
  const profile = snapshot.find(side);
  // `main:pdf` would also find a skill named pdf.
  const committed = side.includes(":") || !profile ? await findRevision(workspace, side, other) : undefined;
  if (committed) return committed();
  if (profile) return { name: profile.name, files: readSkillFiles(profile.path, workspace.settings) };
  const store = await workspace.store();
  const stored = await store.selectFrom("versions").select("skill").where("version", "=", side).executeTakeFirst();
  if (stored) return { name: stored.skill, files: await readVersion(store, side) };
  throw invalid(messages.unknownSide({ side }));
}

/** If git knows the side's revision, a function that reads the skill from it. */
async function findRevision(
  workspace: Workspace,
  side: string,
  other: string,
): Promise<(() => Promise<NamedFiles | undefined>) | undefined> {
  const [revision, own] = side.split(/:(.*)/s);
  const snapshot = await workspace.catalog.current();
  const named = own ?? (existsSync(resolve(workspace.cwd, other)) ? other : other.replace(/^.*?:/, ""));
  const typed = resolve(workspace.cwd, named);
  const path = realFolder((!existsSync(typed) && snapshot.find(named)?.path) || typed).replace(/[\\/]skill\.md$/i, "");
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const commit = await findCommit(workspace, nearest, revision!);
  if (!commit) return undefined;
  const inside = relative(commit.repository, path);
  return () =>
    inScratch(async (scratch) => {
      await checkOut(workspace, commit, scratch, [`/${literal(inside) || "*"}`]);
      const read = readSkillFolder(workspace, join(scratch, inside));
      if (!read && own !== undefined) throw invalid(messages.notInRevision({ path: own, revision }));
      return read;
    });
}
