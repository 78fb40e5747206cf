import { groupBy } from "../../base/collections.js";
import { invalid, textOf } from "../../base/errors.js";
import { distinct, type Text } from "../../base/messages/message.js";
import type { Snapshot } from "../../library/catalog.js";
import type { RouteOptions, Routing } from "../../load/routing.js";
import { latestExamples } from "../../records/examples.js";
import { findMarks } from "../../records/marks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type LabelledRequest, requestsOfSkill, testFilesOf } from "./labelled-requests.js";
import { messages } from "./messages.js";

export interface EvalOptions {
  /** Default: the skills' own tests, and the marks. */
  readonly requests?: readonly LabelledRequest[];
  /** Without `requests`, run only this skill's own tests. */
  readonly skill?: string;
  /** Without `requests`, run the examples from `teach`, each as if routing had not seen it. */
  readonly examples?: boolean;
  /** The most skills to choose. Default: the `k` setting. */
  readonly k?: number;
}

export interface Miss extends LabelledRequest {
  readonly loaded: readonly string[];
}

export interface ConfusedPair {
  readonly expected: string;
  /** The skill that was ranked first in its place. */
  readonly got: string;
  readonly count: number;
}

/** Rates are from 0 to 1, and null where no request tests them. */
export interface Evaluation {
  readonly requests: number;
  /** Of the requests that expect a skill: how often an expected one is ranked first. */
  readonly hitAt1: number | null;
  /** Of the same requests: the mean share of the expected skills that load. */
  readonly recall: number | null;
  /** Of the requests that expect no skill or rule one out: how often such a skill is chosen. */
  readonly falseLoads: number | null;
  /** Most frequent first. */
  readonly confusedPairs: readonly ConfusedPair[];
  /** The requests for which an expected skill did not load, or a wrong one did. */
  readonly misses: readonly Miss[];
  /** Test files that could not be read, and labels that name no skill. */
  readonly problems: readonly Text[];
}

interface Outcome {
  readonly request: LabelledRequest;
  readonly loaded: readonly string[];
  readonly first: string | undefined;
  readonly hit?: boolean;
  readonly recall?: number;
  readonly falseLoad?: boolean;
}

/** Routes labelled requests against the whole index, and records nothing. */
export async function evaluateRouting(workspace: Workspace, options: EvalOptions = {}): Promise<Evaluation> {
  await workspace.router.index();
  const snapshot = await workspace.catalog.current();
  const problems: Text[] = [];
  const requests =
    options.requests ??
    (await (options.examples
      ? exampleRequests(workspace, options.skill)
      : keptRequests(workspace, snapshot, options.skill, problems)));
  if (requests.length === 0 && problems.length === 0) {
    throw invalid(messages.nothingToTest());
  }
  const heldOut = !options.requests && options.examples;
  return measure(workspace, requests, { k: options.k, heldOut, wait: true }, problems);
}

/** What `evaluateRouting` does, once it has the requests. */
export async function measure(
  workspace: Workspace,
  requests: readonly LabelledRequest[],
  options: RouteOptions,
  problems: Text[] = [],
): Promise<Evaluation> {
  const snapshot = await workspace.catalog.current();
  const nameOf = (label: string): string => {
    const name = snapshot.find(label)?.name;
    if (!name) problems.push(messages.noSkill({ skill: label }));
    return name ?? label;
  };

  const outcomes: Outcome[] = [];
  for (const given of requests) {
    const request = { ...given, expected: given.expected?.map(nameOf), not: given.not?.map(nameOf) };
    outcomes.push(judge(request, await workspace.router.route(given.query, { ...options, stage: given.stage })));
    workspace.progress({ activity: messages.routing(), done: outcomes.length, total: requests.length });
  }
  return {
    requests: requests.length,
    hitAt1: meanOf(outcomes.map(({ hit }) => hit)),
    recall: meanOf(outcomes.map(({ recall }) => recall)),
    falseLoads: meanOf(outcomes.map(({ falseLoad }) => falseLoad)),
    confusedPairs: confusedPairsIn(outcomes),
    misses: outcomes
      .filter(({ recall = 1, falseLoad }) => recall < 1 || falseLoad)
      .map(({ request, loaded }) => ({ ...request, loaded })),
    problems: distinct(problems),
  };
}

async function keptRequests(
  workspace: Workspace,
  snapshot: Snapshot,
  skill: string | undefined,
  problems: Text[],
): Promise<LabelledRequest[]> {
  // A manual-only skill is never chosen, so its tests would only fail.
  const profiles = skill ? [snapshot.get(skill)] : snapshot.all().filter(({ manualOnly }) => !manualOnly);
  const own = profiles.flatMap((profile) =>
    testFilesOf(profile).flatMap((file) => {
      try {
        return requestsOfSkill(profile, file);
      } catch (error) {
        problems.push(textOf(error));
        return [];
      }
    }),
  );
  if (skill) return own;
  // One home serves many libraries, so a mark may be for another.
  const marks = (await findMarks(await workspace.store())).filter(({ expected, not }) =>
    [...expected, ...not].every(snapshot.find),
  );
  // A mark that only rules skills out leaves open what should load.
  const marked = marks.map(({ id, query, expected, not }) =>
    not.length > 0 && expected.length === 0 ? { id, query, not } : { id, query, expected, not },
  );
  return [...own, ...marked];
}

/** The examples of one skill, or of all that routing can choose. */
export async function exampleRequests(workspace: Workspace, only?: string): Promise<LabelledRequest[]> {
  const snapshot = await workspace.catalog.current();
  const wanted = only === undefined ? undefined : snapshot.get(only);
  return (await latestExamples(await workspace.store())).flatMap(({ skill, requests, near }) => {
    const profile = snapshot.find(skill);
    if (!profile || profile.manualOnly || (wanted && profile !== wanted)) return [];
    return [
      ...requests.map((query) => ({ query, expected: [skill] })),
      ...near.map((query) => ({ query, not: [skill] })),
    ];
  });
}

function judge(request: LabelledRequest, routing: Routing): Outcome {
  const { expected, not = [] } = request;
  const loaded = routing.skills.map(({ name }) => name);
  const present = new Set([...loaded, ...[...routing.residents, ...routing.dependencies].map(({ name }) => name)]);
  const first = routing.candidates[0]?.name;
  const falseLoad =
    expected?.length === 0 ? loaded.length > 0 : not.length > 0 ? not.some((name) => loaded.includes(name)) : undefined;
  if (!expected?.length) return { request, loaded, first, falseLoad };
  const recall = expected.filter((name) => present.has(name)).length / expected.length;
  return { request, loaded, first, falseLoad, recall, hit: expected.includes(first ?? "") };
}

function meanOf(values: readonly (number | boolean | undefined)[]): number | null {
  const known = values.filter((value) => value !== undefined).map(Number);
  return known.length === 0 ? null : known.reduce((sum, value) => sum + value, 0) / known.length;
}

function confusedPairsIn(outcomes: readonly Outcome[]): ConfusedPair[] {
  const confusions = outcomes.flatMap(({ request, first: got, hit }) =>
    hit === false && got !== undefined ? { expected: request.expected![0]!, got } : [],
  );
  return [...groupBy(confusions, ({ expected, got }) => `${expected}\n${got}`).values()]
    .map((same) => ({ ...same[0]!, count: same.length }))
    .sort((one, other) => other.count - one.count);
}
