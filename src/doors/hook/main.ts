import { join } from "node:path";
import { homeOf, resolveTyped } from "../../base/settings/home.js";
import { readInput, writeOutput } from "./standard-streams.js";
import { askWarmProcess, type HookCall } from "./warm/ask.js";

// This file runs in front of every prompt and around every tool call. It only passes the call on:
// to the warm process if that answers, and otherwise to the bundle that can do the work itself.

const cold = (): typeof import("./cold.js") =>
  require(join(__dirname, "run-compiled.cjs"))(join(__dirname, "hook-cold.cjs"));

let replied = false;

function reply(json: string): void {
  if (replied) return;
  replied = true;
  writeOutput(json);
}

function readArguments(words: readonly string[]): Omit<HookCall, "input"> {
  const named: Record<string, string[]> = { "--home": [], "--skills": [] };
  const plain: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const [, option, value] = /^(--home|--skills)(?:=(.*))?$/s.exec(words[index]!) ?? [];
    if (option) named[option]!.push(value ?? words[++index] ?? "");
    else if (!words[index]!.startsWith("-")) plain.push(words[index]!);
  }
  const cwd = currentFolder();
  const variables = process.env;
  const skills = named["--skills"]!.map((folder) => resolveTyped(cwd, folder, variables));
  const home = homeOf(named["--home"]!.at(-1), cwd, variables);
  return { host: plain[1] ?? "", caller: { home, skills, cwd, variables } };
}

/** The agent may have removed the folder that it was in. */
function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return __dirname;
  }
}

const given = readArguments(process.argv.slice(2));

/** Any exit but 0, and any reply but JSON, can cost the user the prompt. */
function giveUp(error: unknown): void {
  try {
    reply("{}");
    cold().logHookProblem(given.caller.home, given.host || "hook", error);
  } finally {
    process.exit(0);
  }
}

async function main(): Promise<void> {
  const call = { ...given, input: readInput() };
  // Set for an agent that runs a trial: it must get only the skill under test, and its turns are not the user's.
  if (process.env.REPERTOIRE_HOOK === "off") return reply("{}");
  const { answer, running } = await askWarmProcess(__dirname, call);
  if (answer !== undefined) reply(answer);
  else await cold().answerCold(__dirname, call, running, reply);
  process.exit(0);
}

process.on("uncaughtException", giveUp);
main().catch(giveUp);
