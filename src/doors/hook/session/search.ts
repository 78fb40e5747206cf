import type { HookReply } from "../../../hosts/hook-events.js";
import { SEARCH_SKILL } from "../../../hosts/skill-calls.js";
import { profilesOf } from "../../../library/names.js";
import { sendSkills } from "./send-skills.js";
import type { HookContext } from "./session.js";

/** Answers the model's own search with a line for each candidate, or with the whole of a skill that it names. */
export async function searchLibrary(hook: HookContext): Promise<HookReply> {
  const { workspace, event, session } = hook;
  const snapshot = await workspace.catalog.current();
  const named = snapshot.find(event.prompt);
  const request = event.prompt.slice(0, workspace.settings.maxRequestCharacters);
  const found = named ? [named] : profilesOf(snapshot, (await workspace.router.route(request)).candidates);
  // The model's asking is not the user's.
  const skills = found.filter(({ manualOnly }) => !manualOnly);
  if (skills.length === 0) return { context: "No skill was found. Other words for the task may find one." };

  const wanted = skills.map(({ name }) => ({ name, sure: Boolean(named), remind: true }));
  const { context, pasted } = await sendSkills(hook, { skills: wanted, residents: [] });
  if (named && pasted.length > 0) {
    session.addCall({ action: { name: SEARCH_SKILL }, skills: [{ skill: named.key, how: "activated" }] });
  }
  return { context: context || `The context already holds ${skills.map(({ name }) => name).join(", ")}.` };
}
