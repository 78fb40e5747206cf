import { termSetOf } from "../../load/keywords/terms.js";
import type { Task } from "../../records/task.js";

/** The cosine of two tasks' weighted words, from which they are one kind of task. */
const SAME_KIND = 0.3;
const TASK_CHARACTERS = 500;

/** Groups tasks by their words, the largest group first and the latest first within each. */
export function clusterTasks(tasks: readonly Task[]): Task[][] {
  const latestFirst = tasks.toReversed();
  const terms = latestFirst.map(({ task }) => termSetOf(task.slice(0, TASK_CHARACTERS).replace(/\d+/g, " ")));
  const uses = new Map<number, number>();
  for (const term of terms.flatMap((set) => [...set])) uses.set(term, (uses.get(term) ?? 0) + 1);
  // A word of one task alone is its subject, such as a name, and says little of its kind.
  const weightOf = (term: number): number =>
    (uses.get(term) === 1 ? 0.5 : 1) * Math.log(3 + tasks.length / uses.get(term)!);
  const lengths = terms.map((set) => Math.hypot(...[...set].map(weightOf)));

  const kinds: Task[][] = [];
  const kindOf: number[] = [];
  const earlier = new Map<number, number[]>();
  for (const [index, task] of latestFirst.entries()) {
    const closeness = new Map<number, number>();
    for (const term of terms[index]!) {
      const others = earlier.get(term) ?? [];
      const product = weightOf(term) ** 2 / lengths[index]!;
      for (const other of others) {
        const kind = kindOf[other]!;
        closeness.set(kind, (closeness.get(kind) ?? 0) + product / lengths[other]! / kinds[kind]!.length);
      }
      earlier.set(term, others);
    }
    const [nearest] = [...closeness].filter(([, mean]) => mean >= SAME_KIND).sort((one, other) => other[1] - one[1]);
    kindOf[index] = nearest?.[0] ?? kinds.push([]) - 1;
    kinds[kindOf[index]]!.push(task);
    for (const term of terms[index]!) earlier.get(term)!.push(index);
  }
  return kinds.sort((one, other) => other.length - one.length);
}
