import { FOLDS, ownRows } from "../support/real-prompts.js";

interface Job {
  /** 2 for work that a method would help, 1 for a routine task, and 0 for none. */
  readonly size: number;
  readonly stages: readonly string[];
}

/** Skills of any of the fitted libraries. */
interface Answers {
  readonly expected: readonly string[];
  readonly acceptable: readonly string[];
}

interface Written extends Job {
  readonly id: string;
  readonly query: string;
  readonly fold: number;
}

const written = (query: string, at: number): Omit<Written, keyof Job> => ({ id: query, query, fold: at % FOLDS });

/** Model-written prompts of every kind, labelled with their stages. */
export const writtenPrompts = (): Written[] =>
  ownRows<Job & { text: string }>("written-prompts.jsonl").map((row, at) => ({ ...row, ...written(row.text, at) }));

/** Model-written requests of a few words. Real ones that short are mostly replies, and few name a job. */
export const shortRequests = (): (Written & Answers)[] =>
  ownRows<Job & Answers & { requests: string[] }>("written-jobs.jsonl").flatMap(({ requests, ...job }) =>
    requests.map((query, at) => ({ ...job, ...written(query, at) })),
  );
