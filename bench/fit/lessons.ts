import { join } from "node:path";
import { groupBy } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";
import {
  evenRows,
  type LabelledQuery,
  queriesOf,
  readRows,
  type SkillText,
  sample,
  shuffled,
  skillsOf,
} from "../support/data.js";
import {
  assembledIds,
  folderSkills,
  foldsOf,
  type LibraryName,
  librarySkills,
  ownRows,
  realPrompts,
} from "../support/real-prompts.js";
import { shortRequests, writtenPrompts } from "./short-requests.js";

export interface Request extends LabelledQuery {
  readonly acceptable?: readonly string[];
  /** Set for a real prompt: the earlier ones of its conversation. */
  readonly recent?: readonly string[];
  /** Set for a request that the stage model is also fitted on: the fold whose model leaves it out. */
  readonly fold?: number;
}

/** A library, with requests whose answers in it are known. */
export interface Lesson {
  readonly name: string;
  readonly skills: readonly SkillText[];
  readonly withPool?: boolean;
  readonly requests: readonly Request[];
  /** What each of its requests counts for. */
  readonly weight: number;
  /** Requests on record: each speaks for its `expected` skills and against its `not` ones. */
  readonly history?: readonly Request[];
}

const random = seededRandom(1);
const some = <Item>(items: readonly Item[], count: number): Item[] => shuffled(items, random).slice(0, count);
const times = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);
const isServedBy = (skills: readonly SkillText[], { expected }: Request): boolean =>
  skills.some(({ id }) => expected.includes(id));

/** The real prompts, each with those before it. */
export function conversations(data: string, library: LibraryName): Request[] {
  const foldOf = foldsOf(data);
  return [...groupBy(realPrompts(data, library), ({ conversation }) => conversation).values()].flatMap((prompts) =>
    prompts.map((prompt, at) => ({
      ...prompt,
      recent: prompts.slice(0, at).map(({ query }) => query),
      fold: foldOf(prompt.source),
    })),
  );
}

/** The rows of the labelled sets that routing is fitted on. skillsbench and zh-home-intents are never among them. */
function fittingSets(data: string): Record<string, Pick<Lesson, "skills" | "requests">> {
  const unseen = new Set(assembledIds().get("unseen"));
  const of = (set: string, rows: readonly Request[]): Pick<Lesson, "skills" | "requests"> => ({
    skills: skillsOf(data, set).filter(({ id }) => !unseen.has(id)),
    requests: rows.filter(({ expected }) => !expected.some((id) => unseen.has(id))),
  });
  return {
    pm: of("pm-skills", evenRows(queriesOf(data, "pm-skills"))),
    store: of("skillstore-prompts", evenRows(queriesOf(data, "skillstore-prompts"))),
    toole: of("toole-single", queriesOf(data, "toole-single", "feedback.jsonl")),
    zh: of("zh-fastskills", evenRows(queriesOf(data, "zh-fastskills"))),
    tests: of("trigger-tests", queriesOf(data, "trigger-tests")),
  };
}

/** Trigger tests hold within their repository, so each repository is a library. Large ones are sampled. */
function repositories(data: string): Pick<Lesson, "skills" | "requests">[] {
  const skills = skillsOf(data, "trigger-tests");
  return [...groupBy(queriesOf(data, "trigger-tests"), ({ source }) => source!)].map(([source, requests]) => ({
    skills: skills.filter((skill) => skill.source!.startsWith(source)),
    requests: some(requests, 700),
  }));
}

/** Small libraries of briefly described skills, as people write for themselves. Their near misses need no skill. */
function personalLibraries(): Pick<Lesson, "skills" | "requests">[] {
  type Row = { library: number; name: string; description: string; requests: string[]; near: string[] };
  return [...groupBy(ownRows<Row>("written-libraries.jsonl"), ({ library }) => library).values()].map((rows) => ({
    skills: rows.map(({ name, description }) => ({
      id: name,
      skill_md: `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n`,
    })),
    requests: rows.flatMap(({ name, requests, near }) =>
      [...requests, ...near].map((query) => ({ id: query, query, expected: requests.includes(query) ? [name] : [] })),
    ),
  }));
}

export function relevanceLessons(data: string): Lesson[] {
  const { pm, store, toole, zh, tests } = fittingSets(data) as Record<string, Pick<Lesson, "skills" | "requests">>;
  const smallTalk = evenRows(queriesOf(data, "clinc-negatives"));
  const needsNoTool = evenRows(queriesOf(data, "toole-awareness")).filter(({ expected }) => expected.length === 0);
  const prompts = conversations(data, "public");
  const broad = librarySkills(data, "public");
  const routine = writtenPrompts()
    .filter(({ size }) => size < 2)
    .map((prompt) => ({ ...prompt, expected: [] }));

  /** A few of a set's skills: requests for them, requests for its other skills, and small talk. */
  const part = (name: string, { skills, requests }: Pick<Lesson, "skills" | "requests">, size: number): Lesson => {
    const kept = some(skills, size);
    const wanting = requests.filter(({ expected }) => expected.length > 0);
    const served = some(
      wanting.filter((request) => isServedBy(kept, request)),
      25,
    );
    const others = some(
      wanting.filter((request) => !isServedBy(kept, request)),
      served.length,
    );
    return { name: `${name} part`, skills: kept, requests: [...served, ...others, ...some(smallTalk, 4)], weight: 0.5 };
  };
  const parts = Object.entries({ pm, store, toole, zh, tests }).flatMap(([name, set]) =>
    [3, 6, 12, 30].flatMap((size) => times(6, () => part(name, set!, size))),
  );
  return [
    { name: "real", skills: broad, requests: prompts, weight: 2 },
    ...(["generalist", "specialist"] as const).map((name) => ({
      name: `real ${name}`,
      skills: librarySkills(data, name),
      requests: conversations(data, name),
      weight: 1.5,
    })),
    { name: "real marketing", skills: folderSkills(data, "marketing-skills"), requests: prompts, weight: 0.5 },
    ...[5, 10, 10, 20, 30, 30].map((size) => ({
      name: "real part",
      skills: some(broad, size),
      requests: some(prompts, 400),
      weight: 0.5,
    })),
    { name: "real pool", skills: broad, withPool: true, requests: prompts, weight: 0.3 },
    { name: "pm", ...pm!, requests: [...pm!.requests, ...some(smallTalk, 100)], weight: 2.5 },
    {
      name: "pm pool",
      ...pm!,
      withPool: true,
      requests: pm!.requests.filter(({ expected }) => expected.length),
      weight: 1,
    },
    { name: "store", ...store!, requests: [...store!.requests, ...smallTalk], weight: 1 },
    {
      name: "store pool",
      ...store!,
      withPool: true,
      requests: [...some(store!.requests, 500), ...some(smallTalk, 100)],
      weight: 0.5,
    },
    { name: "toole", ...toole!, requests: [...sample(toole!.requests, 2_000), ...needsNoTool], weight: 1 },
    { name: "zh", ...zh!, requests: [...zh!.requests, ...some(smallTalk, 20)], weight: 4 },
    { name: "zh pool", ...zh!, withPool: true, weight: 2 },
    {
      name: "pm zh",
      ...pm!,
      requests: taughtExamples(data, "pm-skills").filter(({ query }) => /[\u4e00-\u9fff]/.test(query)),
      weight: 2,
    },
    ...repositories(data).map((repository) => ({ name: "tests", ...repository, weight: 0.5 })),
    ...personalLibraries().flatMap((library) => [
      { name: "personal", ...library, weight: 1 },
      ...[3, 6].map((size) => {
        const skills = some(library.skills, size);
        return { name: "personal part", skills, requests: some(library.requests, 70), weight: 0.5 };
      }),
    ]),
    ...parts,
    ...[
      broad,
      ...["superpowers-zh", "engineering-skills"].map((name) => folderSkills(data, name)),
      ...(["generalist", "specialist"] as const).map((name) => librarySkills(data, name)),
    ].flatMap((skills) => [
      { name: "short", skills, requests: shortRequests(), weight: 0.25 },
      { name: "routine", skills, requests: some(routine, 600), weight: 0.5 },
    ]),
    // Among a few skills, the one nearest in stage is seldom near.
    ...[3, 6, 12].flatMap((size) =>
      times(6, () => ({
        name: "short part",
        skills: some(broad, size),
        requests: [...some(shortRequests(), 100), ...some(routine, 100)],
        weight: 0.5,
      })),
    ),
  ];
}

export function taughtExamples(data: string, set: string): Request[] {
  return readRows<{ skill: string; requests: string[] }>(join(data, set, "examples.jsonl")).flatMap(
    ({ skill, requests }) => requests.map((query) => ({ id: query, query, expected: [skill] })),
  );
}

/** Libraries with a history of every length, most of them short, and requests that are not in it. */
export function feedbackLessons(data: string): Lesson[] {
  const { pm, toole, store } = fittingSets(data) as Record<string, Pick<Lesson, "skills" | "requests">>;
  const after = (name: string, { skills, requests }: Pick<Lesson, "skills" | "requests">, count: number): Lesson => {
    const mixed = shuffled(requests, random);
    const cut = Math.min(count, Math.floor(mixed.length * 0.6));
    return {
      name: `${name} ${count}`,
      skills,
      history: mixed.slice(0, cut),
      requests: mixed.slice(cut, cut + 300),
      weight: 1,
    };
  };
  const large = repositories(data).filter(({ skills }) => skills.length >= 15);
  const prompts = conversations(data, "public");
  const real = (count: number): Lesson => {
    const ids = new Set(some([...new Set(prompts.map(({ source }) => source))], 16));
    const history = some(
      prompts.filter(({ source, expected }) => ids.has(source) && expected.length > 0),
      count,
    );
    return {
      name: `real ${count}`,
      skills: librarySkills(data, "public"),
      history,
      requests: prompts.filter(({ source }) => !ids.has(source)),
      weight: 1,
    };
  };
  return [
    ...[10, 20, 60, 60, 300].flatMap((count) => [after("pm", pm!, count), after("toole", toole!, count), real(count)]),
    ...[1_000, 2_400, 2_400].map((count) => after("toole", toole!, count)),
    after("store", store!, 1_200),
    ...large.flatMap((repository) => [20, 60, 400].map((count) => after("tests", repository, count))),
    { name: "pm taught", ...pm!, history: taughtExamples(data, "pm-skills"), weight: 3 },
  ];
}
