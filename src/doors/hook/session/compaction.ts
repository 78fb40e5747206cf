import { hookProtocols } from "../../../hosts/hook-protocols.js";
import { GEMINI_COMPRESSED, transcriptShows, transcriptSize } from "../../../hosts/transcript-signs.js";
import { SEPARATOR } from "../../../load/context/fit.js";
import { unfinishedRuns } from "./runs.js";
import { type Moment, residentsOf, sendSkills } from "./send-skills.js";
import type { SessionState } from "./session.js";

/** Leaves the rest of a host's cap to the skills. */
const SHARE_FOR_RUNS = 0.6;

export function noteCompaction(state: SessionState): void {
  Object.assign(state, { sent: {}, pointed: {}, compacted: true });
}

/** Gemini CLI sends no event after a compression. False if there was no transcript to look at. */
export function lookForCompaction({ event, session: { state } }: Moment): boolean {
  const size = event.host === "gemini" ? transcriptSize(event.transcript) : undefined;
  if (size === undefined) return false;
  if (transcriptShows(event.transcript!, GEMINI_COMPRESSED, state.transcriptOffset ?? size, size))
    noteCompaction(state);
  state.transcriptOffset = size;
  return true;
}

/** Residents and runs come back, and a skill only if the agent is in the middle of using it. */
export async function restoreContext(moment: Moment): Promise<string> {
  const { state } = moment.session;
  state.compacted = undefined;
  const runs = await progressOfRuns(moment);
  const skills = [...runs.skills, ...(state.turn?.open ? state.active : [])];
  return sendSkills(moment, { skills, residents: await residentsOf(moment.workspace) }, runs.text);
}

/** The most recent runs in full, and as many of the others as fit by their first line. */
export async function progressOfRuns(moment: Moment): Promise<{ text: string; skills: string[] }> {
  const { limit, measure } = hookProtocols[moment.event.host].cap;
  const runs = await unfinishedRuns(moment);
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
  return { text: joined(texts), skills: runs.map(({ skill }) => skill) };
}
