import { RepertoireError } from "../base/errors.js";
import { redactWithin } from "../base/redact.js";
import { type ProcessResult, runProcess } from "../base/run-process.js";
import { inScratch } from "../base/scratch.js";
import type { Headless, HeadlessReply, HeadlessTools } from "./host.js";
import { hostWith } from "./registry.js";

export interface HeadlessRun {
  readonly host: string;
  readonly prompt: string;
  readonly cwd: string;
  /** The host finds its own sign-in through these. */
  readonly variables: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  readonly tools: HeadlessTools;
  readonly signal?: AbortSignal;
}

const LONGEST_OUTPUT = 16_000_000;

/** Runs the user's own coding agent once, with their sign-in. */
export async function runHeadless(run: HeadlessRun): Promise<HeadlessReply> {
  const { host, prompt: input, cwd, signal } = run;
  const { headless } = hostWith("headless", host, "Running an agent headless");
  // Our own hook must neither load skills into this run nor record it.
  const env = { ...run.variables, REPERTOIRE_HOOK: "off" };
  const seconds = run.timeoutMs / 1_000;
  const options = { cwd, env, input, signal, seconds, maxCharacters: LONGEST_OUTPUT };
  const ended = await inScratch((scratch) => runProcess([host, ...headless.arguments(run.tools, scratch)], options));
  if (ended.timedOut) throw new RepertoireError("failed", `${host} gave no answer within ${seconds} seconds.`);
  const { text, tokens, refused = [], error } = replyIn(headless, ended);
  if (ended.exitCode === 0 && !error && typeof text === "string") return { text, tokens: tokens || undefined, refused };
  const reason = error ?? (ended.stderr.trim() || "it gave no answer");
  throw new RepertoireError("failed", `${host} failed: ${redactWithin(reason, 500)}`);
}

function replyIn(headless: Headless, { stdout, stderr }: ProcessResult): ReturnType<Headless["read"]> {
  try {
    return headless.read(stdout, stderr);
  } catch {
    return { error: stdout.trim() || undefined };
  }
}
