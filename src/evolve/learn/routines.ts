import { groupBy } from "../../base/collections.js";
import { isGoingOn } from "../../load/intent/going-on.js";
import type { Task } from "../../records/task.js";
import { coverage } from "../generate/locate.js";
import { termsIn } from "../hints/lesson.js";
import { type Command, commandsIn, isEdit } from "./commands.js";
import { opening } from "./lead.js";

/** A request, with the turns that only went on with it or corrected it. */
export interface Job {
  readonly turns: readonly Task[];
  /** Those that succeeded and did more than look. */
  readonly commands: readonly Command[];
  /** The heads of those that are no chore. */
  readonly work: ReadonlySet<string>;
  readonly terms: ReadonlySet<number>;
  readonly edits: number;
  /** What the user said next. */
  readonly next?: string;
}

/** The share of their work, or of their requests' words, that two jobs of one kind have in common. */
const SAME_WORK = 0.6;
const SAME_REQUEST = 0.4;
const REQUEST_CHARACTERS = 300;

/** Kinds of job that were done at least so often with no skill and no complaint; the latest job first in each. */
export function findRoutines(tasks: readonly Task[], least: number): Job[][] {
  const jobs = jobsIn(tasks).filter(({ turns, work }) => work.size > 0 && turns.every(wentWellUnaided));
  const kinds: Job[][] = [];
  for (const job of jobs.sort((one, other) => other.turns[0]!.at - one.turns[0]!.at)) {
    const kind = kinds.find((others) => others.slice(0, least).some((other) => isSameKind(job, other)));
    if (!kind?.push(job)) kinds.push([job]);
  }
  return kinds.filter(({ length }) => length >= least).sort((one, other) => other.length - one.length);
}

/** A slash command is a method that the user has already. */
const wentWellUnaided = ({ outcome, skills, task }: Task): boolean =>
  outcome !== "failure" && skills.every(({ inferred }) => inferred) && !/^\/[\w:-]+(?:\s|$)/.test(task);

/** The user's next prompt found fault with it, so that prompt is no job of its own. */
const wasFaulted = (turn?: Task): boolean => turn?.outcome === "failure" && turn.outcomeInferred;

function jobsIn(tasks: readonly Task[]): Job[] {
  return [...groupBy(tasks, ({ session, id }) => session ?? id).values()].flatMap((conversation) => {
    const groups: Task[][] = [];
    for (const [at, turn] of conversation.entries()) {
      const continues = isGoingOn(turn.task) || wasFaulted(conversation[at - 1]);
      if (!(continues && groups.at(-1)?.push(turn))) groups.push([turn]);
    }
    return groups.map((turns, at) => {
      const commands = turns
        .flatMap((turn) => turn.actions.flatMap((action) => (action.failed ? [] : commandsIn(action, turn))))
        .filter(({ role }) => role !== "look");
      return {
        turns,
        commands,
        work: new Set(commands.filter(({ role }) => role === "work").map(({ head }) => head)),
        terms: new Set(termsIn(turns[0]!.task.slice(0, REQUEST_CHARACTERS).replace(/\d+/g, " "))),
        edits: turns.flatMap(({ actions }) => actions.filter(isEdit)).length,
        next: groups[at + 1]?.[0]?.task,
      };
    });
  });
}

function isSameKind(one: Job, other: Job): boolean {
  const shared = [...one.work].filter((head) => other.work.has(head)).length;
  if (shared === 0) return false;
  if (shared > 1 && shared >= SAME_WORK * Math.max(one.work.size, other.work.size)) return true;
  return (coverage(one.terms, other.terms) + coverage(other.terms, one.terms)) / 2 >= SAME_REQUEST;
}

/** The commands that every job ran, in the latest job's order: for each, every job's own. */
export function commonSteps(jobs: readonly Job[]): Command[][] {
  const byHead = jobs.map(({ commands }) => groupBy(commands, ({ head }) => head));
  return jobs[0]!.commands.flatMap((command) => {
    const nth = byHead[0]!.get(command.head)!.indexOf(command);
    const runs = byHead.flatMap((own) => own.get(command.head)?.[nth] ?? []);
    return runs.length === jobs.length ? [runs] : [];
  });
}

export const requestOf = ({ turns }: Job): string => opening(turns[0]!.task, REQUEST_CHARACTERS);
