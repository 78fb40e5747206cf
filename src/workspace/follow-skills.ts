import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { contentHash } from "../base/hash.js";
import type { RecordOf } from "../base/store/rows.js";
import { atomically, type Store, upsert } from "../base/store/store.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { archivedSkills } from "../library/provenance.js";
import { readBody } from "../library/read-skill.js";
import { readSplits, writeSplits } from "../library/serving.js";
import { claimRecords, placeChanges } from "../records/format-1.js";
import { renameInMarks } from "../records/marks.js";
import { moveRecords } from "../records/move-records.js";
import { keyName, skillKey } from "../skill/skill.js";
import { relearnRouting } from "./learn-routing.js";
import type { Workspace } from "./workspace.js";

type Seen = RecordOf<"skills">;

/** A shorter body may be a template's, and says nothing of which skill it is. */
const SHORTEST_BODY = 200;

const projectIn = (key: string): string => key.slice(keyName(key).length);

/** Notes how the skills stand, and gives one that is new here the records that it had under another key. */
export async function followSkills(workspace: Workspace, snapshot: Snapshot): Promise<void> {
  const store = await workspace.store();
  let moved = await placeChanges(workspace, store);
  const rows = await store.selectFrom("skills").selectAll().execute();
  const known = new Map(rows.map((row) => [row.skill, row]));
  const hashes = snapshot.contentHashes();
  const changed = snapshot
    .keys()
    .flatMap((key, position) => (known.get(key)?.content === hashes[position] ? [] : snapshot.at(position)))
    .filter(({ root }) => root.scope !== "team");
  const seen = changed.map(seenOf);
  if (seen.length > 0) {
    await atomically(store, async (transaction) => {
      const arrived = seen.filter(({ skill }) => !known.has(skill));
      for (const [before, now] of await formerSelves(transaction, snapshot, rows, arrived)) {
        await handOver(transaction, before, snapshot.get(now.skill), rows);
        moved = true;
      }
      const unclaimed = changed.filter(({ key }) => projectIn(key) && !known.has(key));
      if (await claimRecords(workspace, transaction, snapshot, unclaimed)) moved = true;
      await upsert(transaction, "skills", "skill", seen);
    });
  }
  if (moved) await refreshCaches(workspace, store);
}

function seenOf(profile: SkillProfile): Seen {
  const { key: skill, file, contentHash: content, description } = profile;
  const body = readBody(profile).trim();
  return {
    skill,
    file,
    content,
    description: contentHash(description),
    body: body.length < SHORTEST_BODY ? "" : contentHash(body),
  };
}

/** Each skill that is gone with the one that it became, where there is no doubt. */
async function formerSelves(store: Store, snapshot: Snapshot, rows: Seen[], arrived: Seen[]): Promise<[Seen, Seen][]> {
  if (arrived.length === 0) return [];
  const present = new Set([...snapshot.keys(), ...(await archivedSkills(store)).map(({ skill }) => skill)]);
  const files = new Set(arrived.map(({ file }) => file));
  const projects = new Set(arrived.map(({ skill }) => projectIn(skill)).filter(Boolean));
  // Others are only out of sight: in another project or folder, hidden by one of their name, or on a missing disk.
  const isRemoved = ({ file }: Seen): boolean =>
    files.has(file) || (!existsSync(file) && existsSync(dirname(dirname(file))));
  const gone = rows.filter((row) => !present.has(row.skill) && (projects.has(projectIn(row.skill)) || isRemoved(row)));
  const pairs = gone.flatMap((before) => {
    const [only, second] = arrived.filter((now) => isSameSkill(before, now));
    return only && !second ? [[before, only] as [Seen, Seen]] : [];
  });
  return pairs.filter(([before, now]) => pairs.every((other) => other[0] === before || other[1] !== now));
}

/** It was renamed, or moved unchanged between a project and the user's own folders. No project inherits from another. */
function isSameSkill(before: Seen, now: Seen): boolean {
  const [from, to] = [projectIn(before.skill), projectIn(now.skill)];
  if (from !== to) return !(from && to) && before.content === now.content;
  return before.description === now.description || (before.body !== "" && before.body === now.body);
}

async function handOver(store: Store, { skill: key }: Seen, now: SkillProfile, rows: readonly Seen[]): Promise<void> {
  await moveRecords(store, key, now.key);
  await store.deleteFrom("skills").where("skill", "=", key).execute();
  await store.updateTable("proposals").set({ name: now.name }).where("skill", "=", now.key).execute();
  // Marks hold names, and another project may still have a skill of this one.
  if (rows.some(({ skill }) => skill !== key && keyName(skill) === keyName(key))) return;
  await renameInMarks(store, (name) => (skillKey(name) === keyName(key) ? now.name : name));
}

/** Prompts read these copies of the records, which still have the old keys. */
async function refreshCaches(workspace: Workspace, store: Store): Promise<void> {
  const trying = await store
    .selectFrom("proposals")
    .select(["skill", "candidate"])
    .where("status", "=", "probation")
    .execute();
  const keyOf = new Map(trying.map(({ skill, candidate }) => [candidate, skill]));
  const splits = readSplits(workspace.home).map((split) => ({
    ...split,
    skill: keyOf.get(split.candidate) ?? split.skill,
  }));
  writeSplits(workspace.home, splits);
  await relearnRouting(workspace);
}
