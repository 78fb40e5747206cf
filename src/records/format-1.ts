import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { sql } from "kysely";
import { tryOr } from "../base/errors.js";
import { realFolder } from "../base/paths.js";
import { atomically, type Store } from "../base/store/store.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { findChanges } from "../library/change-log.js";
import type { Layout } from "../library/layout.js";
import { keyAt } from "../library/names.js";
import { projectOf } from "../library/projects.js";
import { pinnedSkills, setPinned } from "../library/provenance.js";
import { parseFiles } from "../library/read-skill.js";
import { readVersion, versionIn } from "../library/versions.js";
import { keyName } from "../skill/skill.js";
import { moveRecords } from "./move-records.js";
import type { Recorder } from "./recorder.js";

// Format 1 kept every record under a skill's name alone. These give a project's skill those that are its own.

/** Rows from before this time may be of format 1. */
const UPGRADED_AT = sql<number>`(select at from migrations where name = 'identity')`;

/** Changes and proposals name their folder, and so their project. True if any was moved. */
export async function placeChanges(recorder: Recorder, store: Store): Promise<boolean> {
  const old = (table: "changes" | "proposals") =>
    store.selectFrom(table).select(["skill", "folder"]).where("at", "<", UPGRADED_AT);
  const misplaced = (await old("changes").union(old("proposals")).execute())
    .filter(({ skill, folder }) => keyName(skill) === skill && !skill.includes(":") && folder)
    .map((row) => ({ ...row, key: keyAt(recorder, row.folder, row.skill) }))
    .filter(({ skill, key }) => key !== skill);
  for (const { skill, folder, key } of misplaced) {
    const layout: Layout = { project: realFolder(projectOf(recorder, folder).top), attributes: {}, copies: {} };
    const meant = sql`skill = ${skill} and folder = ${folder}`;
    await atomically(store, async (transaction) => {
      await sql`update changes set skill = ${key}, layout = ${JSON.stringify(layout)} where ${meant}`.execute(
        transaction,
      );
      await sql`update proposals set skill = ${key}, idea = case when substr(idea, 1, length(skill) + 1) = skill || ' '
        then ${key} || substr(idea, length(skill) + 1) else idea end where ${meant}`.execute(transaction);
      await copyVersions(transaction, skill, key, await loggedVersions(transaction, key));
    });
  }
  return misplaced.length > 0;
}

/**
 * Tasks name no project, so a skill gets those that its own versions served. It gets the rest too, unless something
 * shows that another skill had its name. True if there were any.
 */
export async function claimRecords(
  recorder: Recorder,
  store: Store,
  snapshot: Snapshot,
  profiles: readonly SkillProfile[],
): Promise<boolean> {
  if (profiles.length === 0) return false;
  const old = (table: "task_skills" | "request_skills" | "versions" | "examples") =>
    store.selectFrom(table).select("skill").where("at", "<", UPGRADED_AT);
  const rows = await old("task_skills")
    .union([old("request_skills"), old("versions"), old("examples")])
    .execute();
  const pinned = await pinnedSkills(store);
  const names = new Set([...rows.map(({ skill }) => skill), ...pinned]);
  const claiming = profiles.filter(({ key }) => names.has(keyName(key)));
  for (const profile of claiming) {
    const name = keyName(profile.key);
    const namesakes = snapshot.roots
      .flatMap((root) =>
        root.scope === "project" || root === profile.root ? [] : join(root.path, basename(profile.path)),
      )
      .filter(existsSync);
    const theirs = namesakes.map((folder) => versionIn(folder, recorder.settings));
    const stored = await store.selectFrom("versions").select(["version", "at"]).where("skill", "=", name).execute();
    const own: string[] = [];
    const certain = [versionIn(profile.path, recorder.settings), ...(await loggedVersions(store, profile.key))];
    for (const { version, at } of stored.filter(({ version }) => !theirs.includes(version))) {
      if (certain.includes(version) || (await isEarlierText(store, profile, version, at))) own.push(version);
    }
    const isAlone = namesakes.length === 0 && own.length === stored.length && !(await isStillUsed(store, name));
    await copyVersions(store, name, profile.key, own);
    await moveRecords(store, name, profile.key, isAlone ? undefined : own);
    // Nothing tells whose pin it was, and a pin only protects.
    if (pinned.has(name) && namesakes.length === 0) await setPinned(store, profile.key, true);
  }
  return claiming.length > 0;
}

async function loggedVersions(store: Store, key: string): Promise<string[]> {
  const changes = await findChanges(store, { skill: key });
  const proposals = await store
    .selectFrom("proposals")
    .select(["parent", "candidate"])
    .where("skill", "=", key)
    .execute();
  const versions = [...changes.flatMap(({ from, to }) => [from, to]), ...proposals.flatMap(Object.values)];
  return versions.filter((version) => version !== null);
}

/** Copied, as another project may have had the same files. */
async function copyVersions(store: Store, from: string, to: string, versions: readonly string[]): Promise<void> {
  if (versions.length === 0) return;
  await sql`insert into versions (version, skill, at, files) select version, ${to}, at, files from versions
    where skill = ${from} and version in (${sql.join(versions)}) on conflict do nothing`.execute(store);
}

/** Whether a version is this skill before an edit by hand: it has its description, and served only in that time. */
async function isEarlierText(store: Store, profile: SkillProfile, version: string, storedAt: number): Promise<boolean> {
  const uses = store.selectFrom("task_skills").select("at").where("version", "=", version);
  const lastAt = (await uses.orderBy("at", "desc").executeTakeFirst())?.at ?? storedAt;
  if (storedAt < statSync(profile.path).birthtimeMs || lastAt > statSync(profile.file).mtimeMs) return false;
  const files = await readVersion(store, version);
  return tryOr(() => parseFiles(files, profile.key).fields.description === profile.description, false);
}

/** Whether the name has changes, or tasks that are not of format 1, and so is a skill of its own. */
async function isStillUsed(store: Store, name: string): Promise<boolean> {
  const later = store
    .selectFrom("task_skills")
    .innerJoin("tasks", "tasks.id", "task_skills.task_id")
    .select("skill")
    .where((is) => is("project", "is not", null).or("tasks.at", ">=", UPGRADED_AT));
  const uses = later.union(store.selectFrom("changes").select("skill")).as("uses");
  return Boolean(await store.selectFrom(uses).select("skill").where("skill", "=", name).executeTakeFirst());
}
