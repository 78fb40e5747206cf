import { logHookProblem } from "../../../hosts/hook-log.js";
import type { TurnEvent } from "../../../hosts/turn-events.js";
import type { CurrentTurn, HookContext } from "./session.js";

/** The turn's calls and their results. There are none if the host keeps no transcript. */
export async function callsInTranscript(
  { workspace, event }: HookContext,
  { offset }: CurrentTurn,
): Promise<TurnEvent[]> {
  if (!event.transcript || offset === undefined) return [];
  const { readTranscript } = await import("../../../hosts/transcripts/read-transcript.js");
  const start = { host: event.host.name, offset };
  const told: TurnEvent[] = [];
  try {
    for await (const { events } of readTranscript(
      event.transcript,
      workspace.settings.maxTranscriptRecordBytes,
      start,
    )) {
      for (const { event } of events) if (event.kind === "call" || event.kind === "result") told.push(event);
    }
  } catch (error) {
    logHookProblem(workspace.home, event.host.name, error);
  }
  return told;
}

/**
 * What the hooks heard, with the failures that only the transcript tells. A turn keeps a call where its id first
 * came, so the transcript gives the order, and also the failed calls for which no hook ran.
 */
export function withFailures(heard: readonly TurnEvent[], told: readonly TurnEvent[]): TurnEvent[] {
  const failures = told.filter((event) => event.kind === "result" && event.failed);
  const kept = new Set([...heard, ...failures].map((event) => "id" in event && event.id));
  const places = told.flatMap((event) => (event.kind === "call" && kept.has(event.id) ? { ...event, skills: [] } : []));
  return [...places, ...heard, ...failures];
}
