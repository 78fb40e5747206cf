import { readMark, renewMark } from "../../store/marks.js";
import type { Store } from "../../store/store.js";
import { RepertoireError } from "../../support/errors.js";
import { readVersion } from "../versions.js";
import type { SkillSource } from "./mirror.js";

/** The library that a database holds. */
export function sharedSkills(store: Store): SkillSource {
  const mark = (): Promise<string> => readMark(store, "skills");
  return {
    mark,
    // The mark is read first: with skills newer than it, the next look only finds nothing to do.
    list: async () => ({ mark: await mark(), skills: await store.selectFrom("shared_skills").selectAll().execute() }),
    async read(skills) {
      const contents = [];
      for (const { version } of skills) contents.push(await readVersion(store, version));
      return contents;
    },
  };
}

export async function sharedVersion(store: Store, skill: string): Promise<string | null> {
  const row = await store.selectFrom("shared_skills").select("version").where("skill", "=", skill).executeTakeFirst();
  return row?.version ?? null;
}

/** Call it under the skill's lock. A null version is a skill that is not in the library. */
export async function moveSharedSkill(
  transaction: Store,
  skill: string,
  from: string | null,
  to: string | null,
): Promise<void> {
  if ((await sharedVersion(transaction, skill)) !== from) {
    throw new RepertoireError("conflict", `${skill} has changed in the meantime, so it was left as it is.`);
  }
  await transaction.deleteFrom("shared_skills").where("skill", "=", skill).execute();
  if (to) await transaction.insertInto("shared_skills").values({ skill, version: to }).execute();
  await renewMark(transaction, "skills");
}
