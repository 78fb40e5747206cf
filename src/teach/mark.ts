import { groupBy } from "../base/collections.js";
import { conflict, invalid, notFound } from "../base/errors.js";
import { contentHash } from "../base/hash.js";
import type { Message } from "../base/messages/message.js";
import { redact } from "../base/redact.js";
import { utcTime } from "../base/time.js";
import type { Snapshot } from "../library/catalog.js";
import { markedText, wordingOf } from "../load/feedback/marks.js";
import { isGoingOn } from "../load/intent/going-on.js";
import type { SkillReference } from "../load/routing.js";
import { findMarks, isNone, type Mark, replaceMarks, type StoredMark, withMarks } from "../records/marks.js";
import { keyName } from "../skill/skill.js";
import { learnTeaching } from "../workspace/learn-routing.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./messages.js";

/** Either `none`, or any of the two lists. */
export interface MarkOptions {
  /** The skills that should load, and no others. */
  readonly skills?: readonly string[];
  /** Skills that should not load. */
  readonly not?: readonly string[];
  /** No skill should load. */
  readonly none?: boolean;
  /** The `state` of the mark that was seen on the request, or "none". If it has moved, nothing is done. */
  readonly seen?: string;
}

export interface ShownMark extends Mark {
  /** Name it as `seen` in changing or removing the mark. */
  readonly state: string;
}

/** Every request is compared with every mark. */
const MOST_MARKS = 2_000;

const wordingIn = (request: string): string => wordingOf(markedText(request));

function marksOn(marks: readonly StoredMark[], request: string): StoredMark[] {
  const wording = wordingIn(request);
  return marks.filter(({ query }) => wordingIn(query) === wording);
}

const STATE_LENGTH = 8;

const stateOf = (mark?: Pick<Mark, "expected" | "not">): string =>
  mark ? contentHash(JSON.stringify([mark.expected, mark.not])).slice(0, STATE_LENGTH) : "none";

const shown = ({ descriptions, ...mark }: StoredMark): ShownMark => ({ ...mark, state: stateOf(mark) });

function refuseIfMoved(present: Mark | undefined, seen: string | undefined): void {
  if (seen === undefined || seen === stateOf(present)) return;
  if (!present) throw conflict(messages.markRemoved());
  throw conflict(messages.markChanged({ actor: present.actor, time: utcTime(present.at) }));
}

/** Says what a request, and those close to it, should load. It adds to an earlier mark, and wins where they differ. */
export async function markRequest(workspace: Workspace, request: string, options: MarkOptions): Promise<ShownMark> {
  const { skills = [], not = [], none = false, seen } = options;
  if (none === skills.length + not.length > 0) throw invalid(messages.markUnclear());
  if (!wordingIn(request)) throw invalid(messages.noWords());
  if (isGoingOn(request)) throw invalid(messages.onlyGoesOn({ request }));
  const snapshot = await workspace.catalog.current();
  const [right = [], wrong = []] = [skills, not].map((names) => names.map((name) => nameIn(snapshot, name)));
  for (const skill of right) {
    if (wrong.includes(skill)) throw invalid(messages.rightAndWrong({ skill }));
    if (snapshot.get(skill).manualOnly) throw conflict(messages.manualOnly({ skill }));
  }

  await learnTeaching(workspace);
  const store = await workspace.store();
  const { mark, earlier } = await withMarks(store, async (marks, transaction) => {
    const earlier = marksOn(marks, request);
    if (earlier.length === 0 && marks.length >= MOST_MARKS)
      throw conflict(messages.tooManyMarks({ limit: MOST_MARKS }));
    const lists = none ? { expected: [], not: [] } : merged(earlier[0], right, wrong);
    // Two who say the same are not in conflict.
    if (stateOf(lists) !== stateOf(earlier[0])) refuseIfMoved(earlier[0], seen);
    const descriptions = descriptionsOf(snapshot, [...lists.expected, ...lists.not]);
    const query = redact(request);
    const mark = { id: contentHash(query), query, ...lists, at: Date.now(), actor: workspace.actor, descriptions };
    await replaceMarks(transaction, earlier, [mark]);
    return { mark, earlier };
  });
  await learnTeaching(workspace);

  const obstacle = await obstacleTo(workspace, request, { right, wrong, none });
  if (!obstacle) return shown(mark);
  await replaceMarks(store, [mark], earlier);
  await learnTeaching(workspace);
  throw conflict(obstacle);
}

/** The log calls another project's skill by its key. */
function nameIn(snapshot: Snapshot, skill: string): string {
  if (keyName(skill) !== skill && !snapshot.find(skill))
    throw notFound(messages.otherProject({ skill: keyName(skill) }));
  return snapshot.get(skill).name;
}

function merged(earlier: Mark | undefined, right: string[], wrong: string[]): Pick<Mark, "expected" | "not"> {
  // That no skill should load says all that ruling one out would.
  if (earlier && isNone(earlier) && right.length === 0) return { expected: [], not: [] };
  const expected = right.length > 0 ? right : (earlier?.expected ?? []).filter((name) => !wrong.includes(name));
  const not = [...(earlier?.not ?? []), ...wrong].filter((name) => !expected.includes(name));
  return { expected: [...new Set(expected)], not: [...new Set(not)] };
}

/** A description that two skills share would not tell which was renamed. */
function descriptionsOf(snapshot: Snapshot, names: readonly string[]): StoredMark["descriptions"] {
  const holders = groupBy(snapshot.all(), ({ description }) => description);
  const unique = [...holders].filter(([, [first, second]]) => !second && names.includes(first!.name));
  return Object.fromEntries(unique.map(([description, [only]]) => [only!.name, description]));
}

/** A mark yields to what the request itself says of a skill by name, and to skills that load in any case. */
async function obstacleTo(
  { router }: Workspace,
  request: string,
  { right, wrong, none }: { right: readonly string[]; wrong: readonly string[]; none: boolean },
): Promise<Message | undefined> {
  const { skills, residents, dependencies } = await router.route(request, { channel: "keywords", rerank: false });
  const among = (found: readonly SkillReference[], names: readonly string[]): string | undefined =>
    found.find(({ name }) => names.includes(name))?.name;
  const obstacles = [
    [messages.calledByName, none ? skills[0]?.name : among(skills, wrong)],
    [messages.resident, among(residents, wrong)],
    [messages.dependency, among(dependencies, wrong)],
    [messages.ruledOut, right.find((name) => !among([...skills, ...residents], [name]))],
  ] as const;
  const [message, skill] = obstacles.find(([, skill]) => skill) ?? [];
  return message?.({ skill });
}

/** Newest first. */
export async function listMarks(workspace: Workspace): Promise<ShownMark[]> {
  await learnTeaching(workspace);
  return (await findMarks(await workspace.store())).map(shown);
}

/** A mark without its request, which may hold more of someone's text than the part that it is known by. */
export type Ruling = Omit<ShownMark, "query">;

/** Gives the mark on a request, as the marks stand now. */
export async function markFinder(workspace: Workspace): Promise<(request: string) => Ruling | undefined> {
  const oldestFirst = (await findMarks(await workspace.store())).toReversed().map(shown);
  const byWording = new Map(oldestFirst.map(({ query, ...ruling }) => [wordingIn(query), ruling]));
  return (request) => byWording.get(wordingIn(request));
}

/** Removes the mark with this id, or on this request. */
export async function removeMark(workspace: Workspace, idOrRequest: string, seen?: string): Promise<ShownMark> {
  const mark = await withMarks(await workspace.store(), async (marks, transaction) => {
    const removed = [...marks.filter(({ id }) => id === idOrRequest), ...marksOn(marks, idOrRequest)];
    refuseIfMoved(removed[0], seen);
    if (!removed[0]) throw notFound(messages.noSuchMark({ mark: redact(idOrRequest) }));
    await replaceMarks(transaction, removed, []);
    return removed[0];
  });
  await learnTeaching(workspace);
  return shown(mark);
}
