import type { Message } from "../../base/messages/message.js";
import { isSeenFrom } from "../../library/names.js";
import { archivedSkills } from "../../library/provenance.js";
import { parseFiles } from "../../library/read-skill.js";
import { readVersion } from "../../library/versions.js";
import { keyName } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findDuplicates, SimilarityIndex, type SkillText } from "../quality/duplicates.js";
import type { Candidate } from "./free-checks.js";
import { messages } from "./messages.js";
import { BY_TEXT } from "./routing-screen.js";

const textOf = (files: Candidate["after"], key: string): SkillText => {
  const { fields, body } = parseFiles(files, key);
  return { description: fields.description, body };
};

/** Why a new skill is one that the library has, or had. */
export async function duplicated(
  { key, before, after }: Pick<Candidate, "key" | "before" | "after">,
  workspace: Workspace,
): Promise<Message | undefined> {
  if (before.length > 0) return undefined;
  const snapshot = await workspace.catalog.current();
  const text = textOf(after, key);
  const duplicate = snapshot.find(keyName(key)) ?? findDuplicates(snapshot, text, workspace.settings)[0]?.profile;
  if (duplicate) return messages.duplicate({ skill: duplicate.name });

  const store = await workspace.store();
  const archived = (await archivedSkills(store)).filter(
    ({ skill }) => !snapshot.find(skill) && isSeenFrom(workspace, skill),
  );
  const index = new SimilarityIndex();
  for (const { skill, from } of archived) index.add(textOf(await readVersion(store, from), skill));
  const [nearest] = index.nearest(text);
  const similar = nearest && nearest.similarity >= workspace.settings.duplicateSimilarity;
  const former = archived.find(({ skill }) => skill === key) ?? (similar ? archived[nearest.position] : undefined);
  return former && messages.archivedDuplicate({ skill: former.skill });
}

/** Finds a reworded duplicate by its tasks, which already load a skill that is fairly like it. */
export async function covered(
  { key, before, after, byPerson, tasks }: Candidate,
  workspace: Workspace,
): Promise<Message | undefined> {
  if (before.length > 0 || byPerson) return undefined;
  const { overlapSimilarity, screenRequests } = workspace.settings;
  const snapshot = await workspace.catalog.current();
  const requests = tasks.slice(0, screenRequests);
  for (const { profile } of findDuplicates(snapshot, textOf(after, key), { duplicateSimilarity: overlapSimilarity })) {
    let served = 0;
    for (const request of requests) {
      const { skills } = await workspace.router.route(request, BY_TEXT);
      served += Number(skills.some(({ name }) => name === profile.name));
    }
    if (served > requests.length / 2) return messages.covered({ skill: profile.name });
  }
  return undefined;
}
