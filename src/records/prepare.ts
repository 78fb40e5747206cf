import { newId } from "../base/hash.js";
import { redactWithin } from "../base/redact.js";
import { skillKey } from "../skill/skill.js";
import { blamesEnvironment } from "./outages.js";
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
