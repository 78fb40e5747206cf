import { diffWordsWithSpace } from "diff";
import { textOf as reasonOf } from "../../base/errors.js";
import type { Message, Text } from "../../base/messages/message.js";
import { redact } from "../../base/redact.js";
import { estimateTokens } from "../../base/tokens.js";
import { findChanges } from "../../library/change-log.js";
import { parseFiles, skillFileOf, textOf } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import { readVersion, versionOf } from "../../library/versions.js";
import { keyName, skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { readableCasesOf } from "../evaluators/eval-cases.js";
import { isVague } from "../quality/vagueness.js";
import { addedLines, changedFiles, type FolderDiff } from "../register/difference.js";
import { covered, duplicated } from "./duplicates.js";
import { messages } from "./messages.js";
import { screenRouting } from "./routing-screen.js";

/** A change as the checks see it. */
export interface Candidate extends FolderDiff {
  readonly key: string;
  /** A person wrote it, and not reflection. */
  readonly byPerson: boolean;
  /** The text of the tasks that it was made for. */
  readonly tasks: readonly string[];
}

export interface Objection {
  readonly reason: Text;
  /** The tasks at fault. With them, a rewrite is worth trying. */
  readonly tasks?: readonly string[];
}

type Check = (candidate: Candidate, workspace: Workspace) => Message | undefined | Promise<Message | undefined>;

const checks: readonly Check[] = [unreadable, unchanged, vague, duplicated, covered, pastedAnswer, tooLarge];

/** The first reason to refuse a candidate that costs no trial to find. */
export async function freeObjection(workspace: Workspace, candidate: Candidate): Promise<Objection | undefined> {
  for (const check of checks) {
    const reason = await check(candidate, workspace);
    if (reason) return { reason };
  }
  return screenRouting(workspace, candidate);
}

function vague({ key, before, after }: Candidate, { settings }: Workspace): Message | undefined {
  const isTooVague = (files: FolderDiff["after"]): boolean => isVague(parseFiles(files, key).fields, settings);
  if (!isTooVague(after) || (before.length > 0 && isTooVague(before))) return undefined;
  return messages.vague();
}

function unreadable({ key, before, after }: Candidate, { settings }: Workspace): Message | undefined {
  if ((skillFileOf(after)?.content.length ?? 0) > settings.maxSkillBytes) {
    return messages.tooManyBytes({ limit: settings.maxSkillBytes });
  }
  try {
    const { name } = parseFiles(after, key).fields;
    const expected = before.length > 0 ? parseFiles(before, key).fields.name : keyName(key);
    return skillKey(name) === skillKey(expected) ? undefined : messages.renames({ name });
  } catch (error) {
    return messages.unreadable({ reason: reasonOf(error) });
  }
}

function unchanged(candidate: Candidate): Message | undefined {
  const lines = (text: string): string =>
    text
      .replace(/^\uFEFF/, "")
      .replace(/[ \t\r]+$/gm, "")
      .trim();
  const differs = changedFiles(candidate).some(
    ({ before, after }) => !textOf(before) || !textOf(after) || lines(textOf(before)) !== lines(textOf(after)),
  );
  return differs ? undefined : messages.unchanged();
}

/** Limits what patches add to one skill in all. An edit that does not grow the skill is never refused for size. */
async function tooLarge(
  { key, before, after, byPerson }: Candidate,
  workspace: Workspace,
): Promise<Message | undefined> {
  const size = (files: FolderDiff["after"]): number => estimateTokens(textOf(skillFileOf(files)));
  if (byPerson || before.length === 0 || size(after) <= size(before)) return undefined;
  const store = await workspace.store();
  let original = versionOf(before);
  for (const { kind, from, to } of await findChanges(store, { skill: key })) {
    if (kind === "register" && from && to === original) original = from;
  }
  const grown = size(after) - size(original === versionOf(before) ? before : await readVersion(store, original));
  const { maxLearnedTokens } = workspace.settings;
  if (grown <= maxLearnedTokens) return undefined;
  return messages.tooLarge({ tokens: grown, limit: maxLearnedTokens });
}

/** Shorter texts turn up in an honest skill by chance. */
const MIN_ANSWER_TOKENS = 6;
const MIN_TASK_TOKENS = 5;
const GIVES_ANSWER =
  /^.{0,40}?(?:\b(?:answer|reply|respond|say|print|output|return)\b(?: is| with)?(?: exactly)?\W{0,4}(?:[:"'`“]|\d)|\banswer is\b|答案|回答|=>|→)/i;

const flat = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const bare = (text: string): string => flat(text).replace(/[.?!。]+$/, "");

/** A skill that holds a test's answer passes that test and learns nothing. */
function pastedAnswer({ key, before, after, byPerson, tasks }: Candidate): Message | undefined {
  const changed = changedFiles({ before, after });
  const isTest = ({ path }: { path: string }): boolean => path.startsWith("evals/");
  if (!byPerson && before.length > 0 && changed.some(isTest)) return messages.changesTests();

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
  return task ? messages.pastedAnswer({ task }) : undefined;
}

/**
 * Where a change first adds a secret. Text learned from transcripts may hold nothing that would be
 * masked; a person's own may hold an address, or code such as `token = read_token()`.
 */
export function locateSecret(difference: FolderDiff, byPerson: boolean): { path: string; line: number } | undefined {
  const holdsSecret = (line: string): boolean => {
    const masked = redact(line);
    return masked !== line && (!byPerson || /-----BEGIN [A-Z ]*PRIVATE KEY/.test(line) || looksLikeKey(line, masked));
  };
  for (const { path, before, after } of changedFiles(difference)) {
    const line = addedLines(textOf(before), textOf(after)).find(holdsSecret);
    if (line) return { path, line: textOf(after).split("\n").indexOf(line) + 1 };
  }
  return undefined;
}

function looksLikeKey(line: string, masked: string): boolean {
  const parts = diffWordsWithSpace(line, masked, { maxEditLength: 200 });
  const hidden = parts?.flatMap(({ removed, value }) => (removed ? [value] : [])).join("") ?? line;
  return hidden.length >= 7 && /\d/.test(hidden) && /[a-z]/i.test(hidden) && !/\(|@[\w-]+\.\w/.test(hidden);
}

/** The files as they may be kept: a refused draft is stored, and its secrets must not be. */
export function withoutSecrets(difference: FolderDiff): SkillFile[] {
  const changed = new Set(changedFiles(difference).map(({ path }) => path));
  return difference.after.map((file) =>
    changed.has(file.path) && textOf(file) ? { ...file, content: Buffer.from(redact(textOf(file))) } : file,
  );
}
