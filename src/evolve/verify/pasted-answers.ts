import { quoted } from "../../base/text.js";
import { estimateTokens } from "../../base/tokens.js";
import { parseFiles, skillFileOf, textOf } from "../../library/parse-files.js";
import { readableCasesOf } from "../evaluators/eval-cases.js";
import { addedLines, changedFiles } from "../register/difference.js";
import type { Candidate } from "./objection.js";

/** Shorter texts turn up in an honest skill by chance. */
const MIN_ANSWER_TOKENS = 6;
const MIN_TASK_TOKENS = 5;
const GIVES_ANSWER =
  /^.{0,40}?(?:\b(?:answer|reply|respond|say|print|output|return)\b(?: is| with)?(?: exactly)?\W{0,4}(?:[:"'`“]|\d)|\banswer is\b|答案|回答|=>|→)/i;

const flat = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const bare = (text: string): string => flat(text).replace(/[.?!。]+$/, "");

/** A skill that holds a test's answer passes that test and learns nothing. */
export function pastedAnswer({ key, before, after, byPerson, tasks }: Candidate): string | undefined {
  const changed = changedFiles({ before, after });
  const isTest = ({ path }: { path: string }): boolean => path.startsWith("evals/");
  if (!byPerson && before.length > 0 && changed.some(isTest)) return "It changes the skill's own tests.";

  // Frontmatter may quote a request: that is what synonyms are for.
  const bodyOf = (files: Candidate["after"]): string => (files.length > 0 ? parseFiles(files, key).body : "");
  const others = changed.filter((file) => !isTest(file) && file.path !== skillFileOf(after)?.path);
  const added = flat(
    [
      ...addedLines(bodyOf(before), bodyOf(after)),
      ...others.flatMap((file) => addedLines(textOf(file.before), textOf(file.after))),
    ].join("\n"),
  );

  const cases = readableCasesOf(before.length > 0 ? before : after);
  const leaked = cases.find(
    ({ expected }) => estimateTokens(expected) >= MIN_ANSWER_TOKENS && added.includes(bare(expected)),
  );
  const answered = [...tasks, ...cases.map(({ prompt }) => prompt)].find((task) => {
    const at = estimateTokens(task) >= MIN_TASK_TOKENS ? added.indexOf(bare(task)) : -1;
    return at >= 0 && GIVES_ANSWER.test(added.slice(at + bare(task).length));
  });
  const task = leaked?.prompt ?? answered;
  return task && `It has the answer to a test pasted in, for ${quoted(task)}. A skill must say how, not what.`;
}
