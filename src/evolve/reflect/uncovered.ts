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
  /** By term: the kinds that have it, each with the sum of one over the length of its tasks that do. */
  const having = new Map<number, { kinds: number[]; sums: number[] }>();
  const closeness = new Float64Array(tasks.length);
  for (const [index, task] of latestFirst.entries()) {
    const shared = [...terms[index]!].filter((term) => uses.get(term)! > 1);
    closeness.fill(0);
    for (const term of shared) {
      if (!having.has(term)) having.set(term, { kinds: [], sums: [] });
      const { kinds: others, sums } = having.get(term)!;
      const product = weightOf(term) ** 2 / lengths[index]!;
      for (let place = 0; place < others.length; place++) closeness[others[place]!]! += product * sums[place]!;
    }
    let [nearest, best] = [kinds.length, 0];
    for (let kind = 0; kind < kinds.length; kind++) {
      const mean = closeness[kind]! / kinds[kind]!.length;
      if (mean < SAME_KIND || mean <= best) continue;
      nearest = kind;
      best = mean;
    }
    kinds[nearest] ??= [];
    kinds[nearest]!.push(task);
    for (const term of shared) {
      const { kinds: others, sums } = having.get(term)!;
      const place = others.includes(nearest) ? others.indexOf(nearest) : others.push(nearest) - 1;
      sums[place] = (sums[place] ?? 0) + 1 / lengths[index]!;
    }
  }
  return kinds.sort((one, other) => other.length - one.length);
}
