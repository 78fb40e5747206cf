import { failed } from "../base/errors.js";
import { redactWithin } from "../base/redact.js";
import { type ProcessResult, runProcess } from "../base/run-process.js";
import { inScratch } from "../base/scratch.js";
import { userHomeOf } from "../base/settings/home.js";
import { messages } from "./headless-messages.js";
import type { Headless, HeadlessReply, HostSandbox } from "./host.js";
import { HostFiles } from "./host-files.js";
import { type HostWith, hostWith } from "./registry.js";

export interface HeadlessRun {
  readonly host: string;
  readonly prompt: string;
  readonly cwd: string;
  /** The host finds its own sign-in through these. */
  readonly variables: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  /** `none`: it can only answer. Otherwise it works in the host's sandbox, where `hidden` cannot be read. */
  readonly tools: "none" | Pick<HostSandbox, "hidden">;
  readonly signal?: AbortSignal;
}

const LONGEST_OUTPUT = 16_000_000;

/** Runs the user's own coding agent once, with their sign-in. */
export async function runHeadless(run: HeadlessRun): Promise<HeadlessReply> {
  const { host, prompt: input, cwd, signal } = run;
  const program = hostWith("headless", host, messages.asker());
  // Our own hook must neither load skills into this run nor record it.
  const env = { ...run.variables, REPERTOIRE_HOOK: "off" };
  const seconds = run.timeoutMs / 1_000;
  const options = { cwd, env, input, signal, seconds, maxCharacters: LONGEST_OUTPUT };
  const ended = await inScratch(async (scratch) => runProcess(await commandFor(program, run, scratch), options));
  if (ended.timedOut) throw failed(messages.timedOut({ host, seconds }));
  const { text, tokens, refused = [], commands = [], error } = replyIn(program.headless, ended);
  if (ended.exitCode === 0 && !error && typeof text === "string") {
    return { text, tokens: tokens || undefined, refused, commands };
  }
  const reason = redactWithin(error ?? ended.stderr.trim(), 500) || messages.noAnswer();
  throw failed(messages.failed({ host, reason }));
}

async function commandFor(
  host: HostWith<"headless">,
  { variables, tools }: HeadlessRun,
  scratch: string,
): Promise<string[]> {
  const { name, headless } = host;
  const [folder, files] = [host.folder({ userHome: userHomeOf(variables), variables }), new HostFiles()];
  const common = [name, ...headless.arguments(folder, files)];
  if (tools === "none") return [...common, ...headless.withoutTools(scratch)];
  if (!headless.sandbox) throw failed(messages.noSandbox({ host: name }));
  return [...common, ...(await headless.sandbox()).sandboxArguments({ ...tools, folder, scratch }, files)];
}

function replyIn(headless: Headless, { stdout, stderr }: ProcessResult): ReturnType<Headless["read"]> {
  try {
    return headless.read(stdout, stderr);
  } catch {
    return { error: stdout.trim() || undefined };
  }
}
