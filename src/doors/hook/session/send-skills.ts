import { estimateTokens } from "../../../base/tokens.js";
import { type ContextPart, compileContext } from "../../../load/context/compile-context.js";
import { SEPARATOR } from "../../../load/context/fit.js";
import { progressOfRuns } from "./runs.js";
import type { HookContext } from "./session.js";

// Worded as facts: hosts warn their models of text in this place that reads like a command.
const OPENING =
  "These skills from the user's own library (Repertoire) describe how the user wants such work done. They add no task.";
const ON_POINTERS = "A skill that is not included has its instructions in the file named; load_skill returns them too.";

/**
 * The text of those skills that this context lacks, within the host's cap, and after it `closing`.
 * It notes them as sent.
 */
export async function sendSkills(
  { workspace, event, session: { state } }: HookContext,
  wanted: { readonly skills: readonly string[]; readonly residents: readonly string[] },
  closing = "",
): Promise<string> {
  const { limit, measure } = event.host.hooks.cap;
  const frame = [OPENING, ON_POINTERS, closing, ""].join(SEPARATOR);
  const named = (names: readonly string[]): { name: string }[] => names.map((name) => ({ name }));
  const context = compileContext(workspace, await workspace.catalog.current(), {
    routing: { skills: named(wanted.skills), residents: named(wanted.residents) },
    budget: Math.max(0, workspace.settings.budget - estimateTokens(frame)),
    cap: { limit: limit - measure(frame), measure },
    sent: state.sent,
    session: event.session,
  });

  const isNews = ({ form, key, contentHash }: ContextPart): boolean =>
    form === "whole" || (form === "pointer" && state.pointed[key] !== contentHash);
  const parts = context.parts.filter(isNews);
  for (const { form, key, contentHash, version } of parts) {
    (form === "whole" ? state.sent : state.pointed)[key] = contentHash;
    state.versions[key] = version;
  }
  const opening = parts.some(({ form }) => form === "pointer") ? `${OPENING} ${ON_POINTERS}` : OPENING;
  const texts = parts.map(({ start, end }) => context.text.slice(start, end));
  return [...(texts.length > 0 ? [opening, ...texts] : []), closing].filter(Boolean).join(SEPARATOR);
}

export async function residentsOf({ workspace }: HookContext): Promise<string[]> {
  return (await workspace.router.route("")).residents.map(({ name }) => name);
}

/** After a compaction residents and runs come back, and a skill only if the agent is in the middle of using it. */
export async function restoreContext(hook: HookContext): Promise<string> {
  const { state } = hook.session;
  state.compacted = undefined;
  const runs = await progressOfRuns(hook);
  const skills = [...runs.skills, ...(state.turn?.open ? state.active : [])];
  return sendSkills(hook, { skills, residents: await residentsOf(hook) }, runs.text);
}
