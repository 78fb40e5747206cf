import { basename } from "node:path";
import { fieldsOf } from "../../../hosts/fields.js";
import { pathsInCall, type SkillCall, skillsInCall } from "../../../hosts/skill-calls.js";
import { filesIn } from "../../../load/intent/project.js";
import { excerpt } from "./excerpt.js";
import { isAboutRuns, noteRunIds } from "./runs.js";
import type { HookContext } from "./session.js";

const TEXT_CHARACTERS = 2_000;
const FILES_KEPT = 20;

/** Notes a finished call, with the skills and the files that it touched. */
export async function noteToolCall(hook: HookContext): Promise<void> {
  const { event, session } = hook;
  const { tool } = event;
  const { command } = fieldsOf(tool.input);
  const input = excerpt(command ?? tool.input, TEXT_CHARACTERS);
  const result = excerpt(tool.result, TEXT_CHARACTERS);
  if (isAboutRuns(tool)) noteRunIds(hook, `${input}\n${result}`);

  const called = await noteSkills(hook);
  const skills = called.length > 0 ? called : skillsApplied(hook, input);
  if (skills.length === 0) noteFiles(hook, command ? filesIn(input) : pathsInCall(tool.input));
  const action = { name: tool.name, input, result, failed: tool.failed };
  const id = event.host.hooks.hidesFailures ? tool.id : undefined;
  if (session.state.turn?.prompt) session.addCall({ id, action, skills });
  // Where no text is kept, a load still counts.
  else if (session.state.turn && skills.length > 0)
    session.addCall({ action: { name: tool.name, failed: tool.failed }, skills });
}

/** The library's skills that the call loaded or edited, by their keys. */
async function noteSkills({ workspace, event, session: { state } }: HookContext): Promise<SkillCall[]> {
  const { tool, agent, host } = event;
  const calls: SkillCall[] = [];
  // Most calls touch no skill, and need not open the library.
  for (const { skill, how } of skillsInCall(tool.name, tool.input)) {
    const profile = (await workspace.catalog.current()).find(skill);
    if (!profile) continue;
    const { key, name, path, contentHash } = profile;
    calls.push({ skill: key, how });
    if (agent || tool.failed) continue;
    state.active = state.active.filter((other) => other !== name);
    if (how === "edited") continue;
    state.active = [name, ...(state.idle > 0 ? [] : state.active)].slice(0, workspace.settings.k);
    state.idle = 0;
    state.folders[key] = path;
    if (!isAboutRuns(tool)) state.sent[key] = contentHash;
    if (how === "activated" && host.skillTool?.outlastsCompaction) state.lasting[key] = contentHash;
  }
  return calls;
}

/** The pasted and loaded skills whose scripts or references the call uses. */
function skillsApplied({ session: { state } }: HookContext, input: string): SkillCall[] {
  const text = input.replaceAll("\\", "/");
  // The agent may know the folder by a link, or by its path from the project.
  const isNamed = (folder: string): boolean =>
    [folder.replaceAll("\\", "/"), `skills/${basename(folder)}`].some((path) =>
      ["/", " &&", '" &&'].some((end) => text.includes(path + end)),
    );
  return Object.entries(state.folders).flatMap(([skill, folder]) => (isNamed(folder) ? { skill, how: "applied" } : []));
}

function noteFiles({ workspace, session: { state } }: HookContext, files: readonly string[]): void {
  workspace.catalog.lookNear(files);
  if (!workspace.settings.logRequests) return;
  state.files = [...new Set([...files, ...state.files])].slice(0, FILES_KEPT);
}
