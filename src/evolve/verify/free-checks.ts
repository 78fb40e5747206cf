import { messageOf } from "../../base/errors.js";
import { estimateTokens } from "../../base/tokens.js";
import { findChanges } from "../../library/change-log.js";
import { parseFiles, skillFileOf, textOf } from "../../library/parse-files.js";
import { readVersion, versionOf } from "../../library/versions.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isVague } from "../quality/vagueness.js";
import { changedFiles, type Difference } from "../register/difference.js";
import { covered, duplicated } from "./duplicates.js";
import type { Candidate, Objection } from "./objection.js";
import { pastedAnswer } from "./pasted-answers.js";
import { screenRouting } from "./routing-screen.js";

type Check = (candidate: Candidate, workspace: Workspace) => string | undefined | Promise<string | undefined>;

const checks: readonly Check[] = [unreadable, unchanged, vague, duplicated, covered, pastedAnswer, swollen];

/** The first reason to refuse a candidate that costs no trial to find. */
export async function freeObjection(workspace: Workspace, candidate: Candidate): Promise<Objection | undefined> {
  for (const check of checks) {
    const reason = await check(candidate, workspace);
    if (reason) return { reason };
  }
  return screenRouting(workspace, candidate);
}

function vague({ key, before, after }: Candidate, { settings }: Workspace): string | undefined {
  const isTooVague = (files: Difference["after"]): boolean => isVague(parseFiles(files, key).fields, settings);
  if (!isTooVague(after) || (before.length > 0 && isTooVague(before))) return undefined;
  return "Its description is too vague to route. Say what it does, to what, and when.";
}

function unreadable({ key, before, after }: Candidate, { settings }: Workspace): string | undefined {
  if ((skillFileOf(after)?.content.length ?? 0) > settings.maxSkillBytes) {
    return `Its SKILL.md is over ${settings.maxSkillBytes} bytes (the maxSkillBytes setting).`;
  }
  try {
    const { name } = parseFiles(after, key).fields;
    const expected = before.length > 0 ? parseFiles(before, key).fields.name : key;
    return skillKey(name) === skillKey(expected) ? undefined : `It renames the skill to "${name}".`;
  } catch (error) {
    return `It would not load as a skill: ${messageOf(error)}`;
  }
}

function unchanged(candidate: Candidate): string | undefined {
  const lines = (text: string): string =>
    text
      .replace(/^\uFEFF/, "")
      .replace(/[ \t\r]+$/gm, "")
      .trim();
  const differs = changedFiles(candidate).some(
    ({ before, after }) => !textOf(before) || !textOf(after) || lines(textOf(before)) !== lines(textOf(after)),
  );
  return differs ? undefined : "It changes nothing: it is a duplicate of the skill as it stands.";
}

/** Lessons must not pile up into a diary. An edit that does not grow the skill is never refused for size. */
async function swollen({ key, before, after, byPerson }: Candidate, workspace: Workspace): Promise<string | undefined> {
  const size = (files: Difference["after"]): number => estimateTokens(textOf(skillFileOf(files)));
  if (byPerson || before.length === 0 || size(after) <= size(before)) return undefined;
  const store = await workspace.store();
  let original = versionOf(before);
  for (const { kind, from, to } of await findChanges(store, { skill: key })) {
    if (kind === "register" && from && to === original) original = from;
  }
  const grown = size(after) - size(original === versionOf(before) ? before : await readVersion(store, original));
  const { maxLearnedTokens } = workspace.settings;
  if (grown <= maxLearnedTokens) return undefined;
  return `Patches would have added ${grown} tokens to this skill, and the maxLearnedTokens setting allows ${maxLearnedTokens}. Replace text, or move it to a reference.`;
}
