import { hasDatabase } from "../../../base/store/database-file.js";
import type { HookEvent } from "../../../hosts/hook-events.js";
import type { Run } from "../../../run/run.js";
import type { RunView } from "../../../run/run-view.js";
import { logFailure } from "../log-failure.js";
import type { Moment } from "./send-skills.js";

const RUN_TOOL = /(?:^|repertoire_+|^MCP:)(?:start_run|advance_run|resume_run)$/;
const RUN_COMMAND = /\brepertoire(?:\.cjs)?['"]? (?:\S+ )*?run (?:start|show|advance|back|finish)\b/;
const RUN_ID = /\b[a-z\d]{18}\b/g;
const IDS_KEPT = 20;

export function isAboutRuns({ name, input }: HookEvent["tool"]): boolean {
  const command = (input as { command?: unknown } | undefined)?.command;
  return RUN_TOOL.test(name) || (typeof command === "string" && RUN_COMMAND.test(command.slice(0, 2_000)));
}

/** The agent's tools do not know the host's session, so the hook sees which runs a session takes part in. */
export function noteRunIds({ session: { state } }: Moment, text: string): void {
  state.runs = [...new Set([...state.runs, ...(text.match(RUN_ID) ?? [])])].slice(-IDS_KEPT);
}

/** The active runs that this session has worked on. It forgets the others. */
export async function ownRuns({ workspace, session: { state } }: Moment): Promise<Run[]> {
  if (state.runs.length === 0) return [];
  const { findRun } = await import("../../../run/stored-runs.js");
  const store = await workspace.store();
  const found = await Promise.all(state.runs.map((id) => findRun(store, id)));
  const runs = found.filter((run): run is Run => run?.status === "active");
  state.runs = runs.map(({ id }) => id);
  return runs.reverse();
}

/** This session's runs, then the project's. Without the database, skills still come back. */
export async function unfinishedRuns(moment: Moment): Promise<RunView[]> {
  const { workspace, event } = moment;
  if (!hasDatabase(workspace)) return [];
  try {
    const [{ activeRuns }, { viewRun }] = await Promise.all([
      import("../../../run/runs.js"),
      import("../../../run/run-view.js"),
    ]);
    const own = (await ownRuns(moment)).map((run) => viewRun(run, workspace.settings));
    const others = await activeRuns(workspace, event.session);
    return [...own, ...others.filter(({ id }) => !own.some((run) => run.id === id))];
  } catch (error) {
    logFailure(workspace.home, event.host, error);
    return [];
  }
}
