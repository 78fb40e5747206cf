import { fieldsOf } from "../../../hosts/fields.js";
import { skillsInCall } from "../../../hosts/skill-calls.js";
import type { SkillProfile } from "../../../library/catalog.js";
import { excerpt } from "./excerpt.js";
import { isAboutRuns, noteRunIds } from "./runs.js";
import type { HookContext } from "./session.js";

const TEXT_CHARACTERS = 2_000;
/** What lies in a skill's folder, as in `…/pdf/scripts/merge.py`. */
const SKILL_FOLDER = /([^\\/\s"']{1,100})[\\/](?:scripts|references?|assets|templates)[\\/]/g;

/** Notes a finished call, and the skills that it shows to be in use. */
export async function noteToolCall(hook: HookContext): Promise<void> {
  const { workspace, event, session } = hook;
  const { tool } = event;
  const { state } = session;
  const input = excerpt(fieldsOf(tool.input).command ?? tool.input, TEXT_CHARACTERS);
  const result = excerpt(tool.result, TEXT_CHARACTERS);
  if (isAboutRuns(tool)) noteRunIds(hook, `${input}\n${result}`);

  const calls = tool.failed ? [] : skillsInCall(tool.name, tool.input).filter(({ how }) => how !== "edited");
  const folders = /edit|write|patch|replace/i.test(tool.name) ? [] : [...input.matchAll(SKILL_FOLDER)];
  // Most calls touch no skill, and need not open the library.
  const snapshot = calls.length + folders.length > 0 ? await workspace.catalog.current() : undefined;
  const find = (name: string): SkillProfile[] => [snapshot?.find(name) ?? []].flat();
  const loaded = calls.flatMap(({ skill }) => find(skill));
  // A project may have a folder that happens to be named like a skill.
  const inUse = ({ name, path }: SkillProfile): boolean => input.includes(path) || state.active.includes(name);
  const used = [...loaded, ...folders.flatMap(([, name]) => find(name!)).filter(inUse)];

  if (!event.agent) {
    const holdsText = !isAboutRuns(tool);
    for (const { key, contentHash } of holdsText ? loaded : []) state.sent[key] = contentHash;
    state.active = [...new Set([...state.active, ...used.map(({ name }) => name)])];
  }
  const action = { name: tool.name, input, result, failed: tool.failed };
  if (state.turn?.prompt) session.addCall({ action, used: used.map(({ key }) => key) });
}
