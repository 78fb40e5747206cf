import { invalid, textOf } from "../base/errors.js";
import { isRecord, parseJsonOr } from "../base/json.js";
import type { JsonRecord } from "../base/json-records.js";
import { withoutFences } from "../base/json-records.js";
import type { Text } from "../base/messages/message.js";
import { redact } from "../base/redact.js";
import { oneLine } from "../base/text.js";
import type { Snapshot } from "../library/catalog.js";
import { type Examples, saveExamples } from "../records/examples.js";
import { learnTeaching } from "../workspace/learn-routing.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./messages.js";

export interface Taught {
  /** The skills that got examples, with how many of each kind. */
  readonly taught: readonly { readonly skill: string; readonly requests: number; readonly near: number }[];
  /** What was left out, and why. */
  readonly problems: readonly Text[];
}

const MOST_EXAMPLES = 100;
const LONGEST_EXAMPLE = 4_000;

/** Takes `{skill, requests, near}` records. A faulty one is reported, and the others are kept. */
export async function takeExamples(workspace: Workspace, records: readonly JsonRecord[]): Promise<Taught> {
  if (records.length === 0) throw invalid(messages.noExamples());
  const { examples, problems } = checkExamples(await workspace.catalog.current(), records);
  const taught = await keepExamples(workspace, examples, true);
  // Otherwise the next prompt would wait for them to be embedded.
  await workspace.router.index();
  return { taught, problems };
}

/** Several records of one skill are joined. */
export function checkExamples(
  snapshot: Snapshot,
  records: readonly JsonRecord[],
): { examples: Examples[]; problems: Text[] } {
  const bySkill = new Map<string, Examples>();
  const problems: Text[] = [];
  for (const { value, where } of records) {
    try {
      if (!isRecord(value) || typeof value.skill !== "string") throw invalid(messages.noSkillField());
      const skill = snapshot.get(value.skill.trim()).name;
      const earlier = bySkill.get(skill);
      const requests = textsOf("requests", value.requests, earlier?.requests);
      const near = textsOf("near", value.near ?? [], earlier?.near);
      if (near.some((text) => requests.includes(text))) throw invalid(messages.inBothLists());
      bySkill.set(skill, { skill, requests, near });
    } catch (error) {
      problems.push(messages.faultAt({ where, fault: textOf(error) }));
    }
  }
  return { examples: [...bySkill.values()], problems };
}

function textsOf(field: string, value: unknown, earlier: readonly string[] = []): string[] {
  const given = [value].flat();
  if (!given.every((text) => typeof text === "string")) throw invalid(messages.notTexts({ field }));
  if (given.length + earlier.length > MOST_EXAMPLES || given.some(({ length }) => length > LONGEST_EXAMPLE)) {
    throw invalid(messages.tooManyExamples({ field, limit: MOST_EXAMPLES, characters: LONGEST_EXAMPLE }));
  }
  return [...new Set([...earlier, ...given.map((text) => redact(text).trim()).filter(Boolean)])];
}

/** The records in a model's reply. Models wrap them in a code block or a list, and some think aloud first. */
export function recordsIn(reply: string): JsonRecord[] {
  const answer = reply.split("</think>").at(-1)!;
  const whole = parseJsonOr(withoutFences(answer), undefined);
  const values = whole ?? answer.split("\n").map((line) => parseJsonOr(line.replace(/,\s*$/, ""), undefined));
  return [values].flat().flatMap((value) => (isRecord(value) ? { value, where: oneLine(String(value.skill)) } : []));
}

export async function keepExamples(
  workspace: Workspace,
  examples: readonly Examples[],
  given: boolean,
): Promise<Taught["taught"]> {
  const snapshot = await workspace.catalog.current();
  const stored = examples.map((each) => {
    const { key, contentHash } = snapshot.get(each.skill);
    return { ...each, skill: key, content: contentHash, given, at: Date.now() };
  });
  await saveExamples(await workspace.store(), stored);
  await learnTeaching(workspace);
  return examples.map(({ skill, requests, near }) => ({ skill, requests: requests.length, near: near.length }));
}
