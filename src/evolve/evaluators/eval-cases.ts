import { z } from "zod";
import { failed, textOf as reasonOf, tryOr } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import type { SkillFile } from "../../library/skill-files.js";
import { messages } from "./messages.js";

const EVALS_FILE = "evals/evals.json";

const statements = z.array(z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)]));

const evalCase = z
  .object({
    prompt: z.string().min(1),
    expected_output: z.string().nullish(),
    files: z.array(z.string()).nullish(),
    assertions: statements.nullish(),
    expectations: statements.nullish(),
  })
  .transform(({ prompt, expected_output, files, assertions, expectations }) => ({
    prompt,
    expected: expected_output ?? "",
    files: files ?? [],
    assertions: [...(assertions ?? []), ...(expectations ?? [])],
  }));

export type EvalCase = z.output<typeof evalCase>;

/** The cases in a skill's evals/evals.json; none if it has no such file. */
export function evalCasesOf(files: readonly SkillFile[]): EvalCase[] {
  const file = files.find(({ path }) => path === EVALS_FILE);
  if (!file) return [];
  try {
    const read: unknown = JSON.parse(decodeText(file.content, EVALS_FILE));
    return z.object({ evals: z.array(evalCase) }).parse(Array.isArray(read) ? { evals: read } : read).evals;
  } catch (cause) {
    const fault = cause instanceof z.ZodError ? z.prettifyError(cause) : reasonOf(cause);
    throw failed(messages.badEvals({ path: EVALS_FILE, reason: fault }), { cause });
  }
}

/** For uses that can do without: a skill with a broken file, or one in another tool's format, has no cases. */
export function readableCasesOf(files: readonly SkillFile[]): EvalCase[] {
  return tryOr(() => evalCasesOf(files), []);
}
