import { groupBy } from "../base/collections.js";
import { conflict, RepertoireError } from "../base/errors.js";
import { contentHash } from "../base/hash.js";
import { redact } from "../base/redact.js";
import { figure, quoted } from "../base/text.js";
import type { Snapshot } from "../library/catalog.js";
import { markedText, wordingOf } from "../load/feedback/marks.js";
import { findMarks, isNone, type Mark, replaceMarks, type StoredMark } from "../records/marks.js";
import { learnTeaching } from "../workspace/learn-routing.js";
import type { Workspace } from "../workspace/workspace.js";

/** Either `none`, or any of the two lists. */
export interface MarkOptions {
  /** The skills that should load, and no others. */
  readonly skills?: readonly string[];
  /** Skills that should not load. */
  readonly not?: readonly string[];
  /** No skill should load. */
  readonly none?: boolean;
}

/** Every request is compared with every mark. */
const MOST_MARKS = 2_000;

function marksOn(marks: readonly StoredMark[], request: string): StoredMark[] {
  const wording = wordingOf(markedText(request));
  return marks.filter(({ query }) => wordingOf(markedText(query)) === wording);
}

const shown = ({ descriptions, ...mark }: StoredMark): Mark => mark;

/** Says what a request, and those close to it, should load. It adds to an earlier mark, and wins where they differ. */
export async function markRequest(workspace: Workspace, request: string, options: MarkOptions): Promise<Mark> {
  const { skills = [], not = [], none = false } = options;
  if (none === skills.length + not.length > 0) {
    throw new RepertoireError("invalid", "Either name skills, as right or with --not, or say --none.");
  }
  if (!wordingOf(markedText(request))) throw new RepertoireError("invalid", "The request has no words to know it by.");
  const snapshot = await workspace.catalog.current();
  const [right = [], wrong = []] = [skills, not].map((names) => names.map((name) => snapshot.get(name).name));
  for (const name of right) {
    if (wrong.includes(name)) throw new RepertoireError("invalid", `${name} cannot be both right and wrong.`);
    if (snapshot.get(name).manualOnly) {
      throw conflict(`${name} is manual-only or switched off, and loads only when named.`, { skill: name });
    }
  }

  await learnTeaching(workspace);
  const store = await workspace.store();
  const marks = await findMarks(store);
  const earlier = marksOn(marks, request);
  if (earlier.length === 0 && marks.length >= MOST_MARKS) {
    throw new RepertoireError(
      "conflict",
      `There are ${figure(MOST_MARKS)} marks, the most. \`repertoire unmark\` removes one.`,
    );
  }
  const lists = none ? { expected: [], not: [] } : merged(earlier[0], right, wrong);
  const descriptions = descriptionsOf(snapshot, [...lists.expected, ...lists.not]);
  const query = redact(request);
  const mark = { id: contentHash(query), query, ...lists, at: Date.now(), actor: workspace.actor, descriptions };
  await replaceMarks(store, earlier, [mark]);
  await learnTeaching(workspace);

  const obstacle = await obstacleTo(workspace, request, { right, wrong, none });
  if (!obstacle) return shown(mark);
  await replaceMarks(store, [mark], earlier);
  await learnTeaching(workspace);
  throw new RepertoireError("conflict", `That mark cannot work: ${obstacle}.`);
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

/** What a request itself says of a skill by name outranks a mark. */
async function obstacleTo(
  { router }: Workspace,
  request: string,
  { right, wrong, none }: { right: readonly string[]; wrong: readonly string[]; none: boolean },
): Promise<string | undefined> {
  const { skills } = await router.route(request, { channel: "keywords", rerank: false });
  const loaded = skills.map(({ name }) => name);
  const unwanted = loaded.find((name) => none || wrong.includes(name));
  if (unwanted) return `the request calls ${unwanted} by name`;
  const missing = right.find((name) => !loaded.includes(name));
  return missing && `the request rules ${missing} out, or only talks about it`;
}

/** Newest first. */
export async function listMarks(workspace: Workspace): Promise<Mark[]> {
  await learnTeaching(workspace);
  return (await findMarks(await workspace.store())).map(shown);
}

export async function findMark(workspace: Workspace, request: string): Promise<Mark | undefined> {
  return marksOn(await findMarks(await workspace.store()), request)[0];
}

/** Removes the mark with this id, or on this request. */
export async function removeMark(workspace: Workspace, idOrRequest: string): Promise<Mark> {
  const store = await workspace.store();
  const marks = await findMarks(store);
  const removed = [...marks.filter(({ id }) => id === idOrRequest), ...marksOn(marks, idOrRequest)];
  if (!removed[0]) {
    throw new RepertoireError(
      "not-found",
      `There is no mark ${quoted(redact(idOrRequest))}. \`repertoire marks\` lists them.`,
    );
  }
  await replaceMarks(store, removed, []);
  await learnTeaching(workspace);
  return shown(removed[0]);
}
