import { hasDatabase } from "../../../base/store/database-file.js";
import { fieldsOf, stringOf } from "../../../hosts/fields.js";
import type { HookEvent } from "../../../hosts/hook-events.js";
import { logHookProblem } from "../../../hosts/hook-log.js";
import { SEPARATOR } from "../../../load/context/fit.js";
import type { Run } from "../../../run/run.js";
import type { RunView } from "../../../run/run-view.js";
import type { HookContext, WantedSkill } from "./session.js";

const RUN_TOOL = /(?:^|repertoire_+|^MCP:)(?:start_run|advance_run|resume_run)$/;
const RUN_COMMAND = /\brepertoire(?:\.cjs)?['"]? (?:\S+ )*?run (?:start|show|advance|back|finish)\b/;
const RUN_ID = /\b[a-z\d]{18}\b/g;
const IDS_KEPT = 20;
/** Leaves the rest of a host's cap to the skills. */
const SHARE_FOR_RUNS = 0.6;

export function isAboutRuns({ name, input }: HookEvent["tool"]): boolean {
  return RUN_TOOL.test(name) || RUN_COMMAND.test(stringOf(fieldsOf(input).command).slice(0, 2_000));
}

/** The agent's tools do not know the host's session, so the hook sees which runs a session takes part in. */
export function noteRunIds({ session: { state } }: HookContext, text: string): void {
  state.runs = [...new Set([...state.runs, ...(text.match(RUN_ID) ?? [])])].slice(-IDS_KEPT);
}

/** The active runs that this session has worked on. It forgets the others. */
export async function ownRuns({ workspace, session: { state } }: HookContext): Promise<Run[]> {
  if (state.runs.length === 0) return [];
  const { findRun } = await import("../../../run/stored-runs.js");
  const store = await workspace.store();
  const found = await Promise.all(state.runs.map((id) => findRun(store, id)));
  const runs = found.filter((run): run is Run => run?.status === "active");
  state.runs = runs.map(({ id }) => id);
  return runs.reverse();
}

/** The most recent runs in full, and as many of the others as fit by their first line. */
export async function progressOfRuns(hook: HookContext): Promise<{ text: string; skills: WantedSkill[] }> {
  const { limit, measure } = hook.event.host.hooks.cap;
  const runs = await unfinishedRuns(hook);
  if (runs.length === 0) return { text: "", skills: [] };
  const opening = "# Unfinished runs\nThe resume_run tool, or `repertoire run show ID`, gives more on each.";
  const texts = runs.map(({ resume }) => resume.split("\n", 1)[0]!);
  const joined = (parts: readonly string[]): string => [opening, ...parts].join(SEPARATOR);
  const fits = (parts: readonly string[]): boolean =>
    measure(joined(parts)) <= Math.min(limit, 10_000) * SHARE_FOR_RUNS;
  while (!fits(texts)) texts.pop();
  for (const index of texts.keys()) {
    const lines = runs[index]!.resume.split("\n");
    // The next step stands last, so a long account loses its oldest lines.
    while (lines.length > 1 && !fits(texts.with(index, lines.join("\n")))) lines.splice(1, 1);
    texts[index] = lines.join("\n");
  }
  return {
    text: joined(texts),
    skills: runs.map(({ skill }) => ({ name: skill, sure: true, remark: "has an unfinished run" })),
  };
}

/** This session's runs, then the project's. Without the database, skills still come back. */
async function unfinishedRuns(hook: HookContext): Promise<RunView[]> {
  const { workspace, event } = hook;
  if (!hasDatabase(workspace)) return [];
  try {
    const [{ activeRuns }, { viewRun }] = await Promise.all([
      import("../../../run/runs.js"),
      import("../../../run/run-view.js"),
    ]);
    const own = (await ownRuns(hook)).map((run) => viewRun(run, workspace.settings));
    const others = await activeRuns(workspace, event.session);
    return [...own, ...others.filter(({ id }) => !own.some((run) => run.id === id))];
  } catch (error) {
    logHookProblem(workspace.home, event.host.name, error);
    return [];
  }
}
