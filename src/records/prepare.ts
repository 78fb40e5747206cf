import { newId } from "../base/hash.js";
import { redactWithin } from "../base/redact.js";
import { skillKey } from "../skill/skill.js";
import type { Action, NewRequest, NewTask, RoutedRequest, Task } from "./task.js";

const TEXT_LIMIT = 20_000;
const REQUEST_LIMIT = 2_000;
const ACTION_TEXT_LIMIT = 2_000;
const ACTION_LIMIT = 1_000;

const clean = (text: string | undefined, limit: number): string | undefined =>
  text ? redactWithin(text, limit) : undefined;

/** The task as it may be stored: complete, bounded and without secrets. Preparing it twice changes nothing. */
export function prepareTask(given: NewTask): Task {
  const outcome = given.outcome ?? (given.failure ? "failure" : "unknown");
  const skills = new Map(given.skills?.map((use) => [skillKey(use.skill), use]));
  return {
    id: given.id ?? newId(),
    at: given.at ?? Date.now(),
    task: redactWithin(given.task, TEXT_LIMIT),
    skills: [...skills].map(([skill, use]) => ({ ...use, skill })),
    choices: given.choices && Object.keys(given.choices).length > 0 ? given.choices : undefined,
    actions: (given.actions ?? []).slice(0, ACTION_LIMIT).map(prepareAction),
    outcome,
    outcomeInferred: given.outcomeInferred ?? false,
    environmental: outcome === "failure" && (given.environmental ?? blamesEnvironment(given)),
    completion: given.completion,
    failure: clean(given.failure, TEXT_LIMIT),
    rootCause: clean(given.rootCause, TEXT_LIMIT),
    patch: clean(given.patch, TEXT_LIMIT),
    correction: clean(given.correction, TEXT_LIMIT),
    project: given.project,
    revision: given.revision,
    source: given.source,
    session: given.session,
  };
}

const NAMES_THE_SKILL = /^\W*(?:missing.(?:step|knowledge)|wrong.order|缺少?(?:步骤|知识)|顺序错误)/i;

/** A cause that the record itself gives outranks what its error looks like. */
function blamesEnvironment({ rootCause, failure, actions }: NewTask): boolean {
  if (NAMES_THE_SKILL.test(rootCause ?? "")) return false;
  if (rootCause) return /^\W*(?:environment|环境)/i.test(rootCause) || looksEnvironmental(rootCause);
  const last = actions?.at(-1);
  return looksEnvironmental(failure ?? "") || (last?.failed === true && looksEnvironmental(last.result ?? ""));
}

export function prepareAction({ name, input, result, failed }: Action): Action {
  return {
    name: redactWithin(name, ACTION_TEXT_LIMIT),
    input: clean(input, ACTION_TEXT_LIMIT),
    result: clean(result, ACTION_TEXT_LIMIT),
    failed: failed || undefined,
  };
}

export function prepareRequest(given: NewRequest): RoutedRequest {
  return {
    ...given,
    id: given.id ?? newId(),
    at: given.at ?? Date.now(),
    request: redactWithin(given.request, REQUEST_LIMIT),
    loaded: [...new Set(given.loaded.map(skillKey))],
    offered: given.offered?.map(skillKey),
    candidates: given.candidates.map(skillKey),
  };
}

const SIGNS = new RegExp(
  [
    String.raw`\b(?:timed[ -]out|time-?out (?:error|after|exceeded|while|waiting)|(?:request|connection|read|gateway|api|network) time-?out|TimeoutError|deadline exceeded)\b`,
    String.raw`^\W*time-?out\W*$`,
    String.raw`\b(?:rate[ _-]?limit(?:ed|_error|Error| exceeded| reached| hit)|too many requests|quota (?:exceeded|exhausted|reached)|(?:exceeded|insufficient|out of)[\w ]{0,20}[ _]quota|overloaded|outage)\b`,
    String.raw`\b(?:service unavailable|temporarily unavailable|bad gateway|internal server error|connection (?:refused|reset|error)|network (?:error|is unreachable)|could not resolve host|(?:server|service|api|database) (?:is|was) (?:down|unavailable))\b`,
    String.raw`\b(?:permission denied|access denied|unauthorized|invalid api key|command not found|no space left|out of memory)\b`,
    String.raw`\b(?:ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EACCES|EPERM|ENOSPC)\b`,
    String.raw`\b(?:http|status|error|code|returned)[ :]{1,3}(?:401|403|429|50[0234]|529)\b`,
    "超时|限流|配额(?:不足|用尽|已用完|耗尽)|额度(?:不足|用尽|已用完)|服务(?:暂时)?不可用|宕机|网络(?:错误|异常|中断|故障)|连接(?:失败|被拒绝)|没有权限|权限不足|磁盘已满",
  ].join("|"),
  "i",
);

/** Whether a failure's text tells of an outage, a quota, a permission or a missing program. */
export function looksEnvironmental(failure: string): boolean {
  return SIGNS.test(failure);
}
