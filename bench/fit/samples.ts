import { basename } from "node:path";
import { noteText } from "../../src/load/feedback/notes.js";
import { pointOf, queryOf, readIntent } from "../../src/load/intent/read-intent.js";
import { FEEDBACK_INPUTS, inputsOf, RELEVANCE_INPUTS } from "../../src/load/model/inputs.js";
import { type Indexes, recall } from "../../src/load/recall.js";
import { stacks } from "../support/real-prompts.js";
import type { Sample } from "./fit-network.js";
import type { Lesson, Request } from "./lessons.js";
import type { Workbench } from "./workbench.js";

export interface LessonSample extends Sample {
  readonly lesson: string;
  readonly fold?: number;
  readonly feedbackRows?: readonly Float32Array[];
}

export type Samples = Record<"keywords" | "vectors", LessonSample[]>;

/** Loading a skill that is only acceptable is this good, where loading an expected one is 1. */
const ACCEPTABLE = 0.15;

/** What the router recalls for each request of these lessons, with vectors and without. `before` hears each request. */
export async function samplesOf(
  workbench: Workbench,
  lessons: readonly Lesson[],
  before: (request: Request) => void,
): Promise<Samples> {
  const samples: Samples = { keywords: [], vectors: [] };
  for (const lesson of lessons) {
    const indexes = await indexesFor(workbench, lesson);
    for (const request of lesson.requests) {
      before(request);
      samples.vectors.push(...(await sampleOf(indexes, lesson, request)));
      samples.keywords.push(...(await sampleOf({ ...indexes, vectors: undefined }, lesson, request)));
    }
  }
  return samples;
}

export async function indexesFor(workbench: Workbench, { skills, withPool, history }: Lesson): Promise<Indexes> {
  const indexes = await workbench.indexesOf(skills, withPool);
  if (!history) return indexes;
  const notes = history.flatMap(({ id, query, expected, not = [] }) =>
    [...expected, ...not].map((name) => ({
      id,
      kind: "example" as const,
      skill: indexes.snapshot.find(name)?.key ?? name,
      at: 0,
      text: noteText(query),
      credit: Number(expected.includes(name)),
      weight: 1,
    })),
  );
  return workbench.withNotes(indexes, notes);
}

async function sampleOf(library: Indexes, lesson: Lesson, request: Request): Promise<LessonSample[]> {
  const { query, expected, acceptable = [], not = [], recent, source, fold } = request;
  const stack = new Set(recent && stacks().get(source!));
  const indexes = { ...library, project: { folder: ".", stack } };
  const intent = readIntent(indexes, query, {});
  const recalled = recall(indexes, queryOf(indexes, intent, await pointOf(indexes, intent.words), { recent }));
  if (intent.called.length > 0 || recalled.candidates.length === 0) return [];

  // A near miss says that one skill is wrong, and nothing of the others.
  const isOpen = expected.length === 0 && not.length > 0;
  const merits = recalled.candidates.map(({ position }) => {
    const id = basename(indexes.snapshot.at(position).path);
    return expected.includes(id) ? 1 : acceptable.includes(id) ? ACCEPTABLE : isOpen && !not.includes(id) ? 0.5 : 0;
  });
  const rowsOf = (inputs: typeof RELEVANCE_INPUTS): Float32Array[] =>
    inputsOf(inputs, recalled).map((row) => Float32Array.from(row));
  return [
    {
      lesson: lesson.name,
      fold,
      rows: rowsOf(RELEVANCE_INPUTS),
      feedbackRows: lesson.history && rowsOf(FEEDBACK_INPUTS),
      merits,
      meritOfNothing: merits.includes(1) ? 0 : 1,
      weight: lesson.weight,
    },
  ];
}
