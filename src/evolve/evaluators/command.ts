import { statSync } from "node:fs";
import { resolve } from "node:path";
import { failed } from "../../base/errors.js";
import { readBytesIfPresent } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import { parseJsonOr } from "../../base/json.js";
import { sentences } from "../../base/messages/catalogue.js";
import { runProcess } from "../../base/run-process.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Attempt, Grade } from "./evaluator.js";
import { messages } from "./messages.js";

const LONGEST_OUTPUT = 1_000_000;
const QUOTED = 300;

/** A command or a function, with an id that changes when it does. */
export function graderOf<Input extends Attempt>(
  environment: Environment,
  choice: string | ((input: Input) => Grade | Promise<Grade>),
): { readonly id: string; grade(input: Input): Grade | Promise<Grade> } {
  return typeof choice === "string"
    ? { id: commandId(environment, choice), grade: commandGrader(environment, choice) }
    : { id: contentHash(String(choice)), grade: choice };
}

/** Runs the user's command in their own folder. The task reaches it on stdin alone, and never the shell. */
function commandGrader(
  { cwd, variables, settings }: Environment,
  command: string,
): (attempt: Attempt) => Promise<Grade> {
  return async ({ signal, ...attempt }) => {
    const { exitCode, timedOut, stdout, stderr } = await runProcess([command], {
      shell: true,
      cwd,
      env: variables,
      input: `${JSON.stringify(attempt)}\n`,
      signal,
      seconds: settings.trialTimeoutSeconds,
      maxCharacters: LONGEST_OUTPUT,
    });
    if (exitCode !== 0) {
      const ending = timedOut
        ? messages.timedOut()
        : exitCode === null
          ? messages.killed()
          : messages.exited({ exitCode });
      throw failed(sentences(ending, stderr.trim().slice(-QUOTED)));
    }
    return gradeIn(stdout);
  };
}

/** All that it printed or else, since programs log, the last line that is a JSON object. */
function gradeIn(stdout: string): Grade {
  const lines = stdout.split("\n").filter((line) => line.trimStart().startsWith("{"));
  for (const text of [stdout, ...lines.reverse()]) {
    const grade = parseJsonOr(text.trim(), undefined);
    if (grade !== undefined) return grade as Grade;
  }
  throw failed(messages.noGrade({ given: JSON.stringify(stdout.slice(-QUOTED)) }));
}

/** Changes when the command does, or a script that it names. */
function commandId({ cwd }: Environment, command: string): string {
  const words = [...command.matchAll(/"([^"]+)"|'([^']+)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]!);
  const scripts = words
    .filter((word, index) => index === 0 || /\.(?:[cm]?[jt]s|py|rb|pl|sh|ps1)$/.test(word))
    .map((word) => resolve(cwd, word))
    .filter((path) => path.length < 250 && statSync(path, { throwIfNoEntry: false })?.isFile())
    // A program such as `node` is too large to read for this, and is not what a user edits.
    .filter((path) => statSync(path).size < LONGEST_OUTPUT);
  return contentHash(JSON.stringify([command, scripts.map((path) => contentHash(readBytesIfPresent(path) ?? ""))]));
}
