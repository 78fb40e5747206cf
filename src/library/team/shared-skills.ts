import { conflict } from "../../base/errors.js";
import { insertNew, readStamp, renewStamp, type Store } from "../../base/store/store.js";
import type { NewChange } from "../change-log.js";
import { messages } from "../messages.js";
import { readVersions } from "../versions.js";
import type { SkillSource } from "./mirror.js";

/** The library that a database holds. */
export function sharedSkills(store: Store): SkillSource {
  const stamp = (): Promise<string> => readStamp(store, "skills");
  return {
    stamp,
    // The stamp is read first: with skills newer than it, the next look only finds nothing to do.
    list: async () => ({ stamp: await stamp(), skills: await store.selectFrom("shared_skills").selectAll().execute() }),
    read: (skills) =>
      readVersions(
        store,
        skills.map(({ version }) => version),
      ),
  };
}

/** The current version of each of these skills that is in the library. */
export async function sharedVersions(store: Store, skills: readonly string[]): Promise<Map<string, string>> {
  const rows = await store.selectFrom("shared_skills").selectAll().where("skill", "in", skills).execute();
  return new Map(rows.map(({ skill, version }) => [skill, version]));
}

/** Call it under the skills' locks. */
export async function moveSharedSkills(transaction: Store, changes: readonly NewChange[]): Promise<void> {
  const skills = changes.map(({ skill }) => skill);
  const current = await sharedVersions(transaction, skills);
  const overtaken = changes.find(({ skill, from }) => (current.get(skill) ?? null) !== from);
  if (overtaken) {
    throw conflict(messages.overtaken({ skill: overtaken.skill }));
  }
  await transaction.deleteFrom("shared_skills").where("skill", "in", skills).execute();
  const rows = changes.flatMap(({ skill, to }) => (to ? { skill, version: to } : []));
  await insertNew(transaction, "shared_skills", rows);
  await renewStamp(transaction, "skills");
}
