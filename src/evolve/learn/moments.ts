import { bilingual } from "../../base/chinese.js";
import { groupBy } from "../../base/collections.js";
import type { Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isSameLesson, lessonOf } from "../hints/lesson.js";
import { type Recovery, recoveriesIn } from "./recoveries.js";

/** A task in which the user put the agent right or stated a rule, or the agent got past an error. */
export interface Moment {
  readonly task: Task;
  readonly said?: string;
  readonly recoveries: readonly Recovery[];
  /** The key of the skill that was in use. */
  readonly skill?: string;
}

/** A longer prompt is a task, whatever rule it mentions. */
export const LONGEST_SAID = 600;
/** Words of a prompt that may state a rule, which only a model can tell. */
const MAY_BE_RULE = bilingual(
  /\b(?:always|never|remember|keep in mind|make sure|from now on|every time|each time|whenever|(?:we|you) (?:should|must|only)|you need to|(?<!\bi )(?:do not|don['’]?t)|convention|i prefer)\b/,
  /以后|今后|每次|一律|记住|记得|必须|不要|规范|约定/,
);

export function momentsIn(tasks: readonly Task[], reach: number): Moment[] {
  return [...groupBy(tasks, ({ session, id }) => session ?? id).values()].flatMap((turns) =>
    turns.flatMap((task, at) => {
      const isRule =
        task.task.length <= LONGEST_SAID && MAY_BE_RULE.test(task.task) && turns[at - 1]?.correction !== task.task;
      const said = task.correction ?? (isRule ? task.task : undefined);
      const recoveries = recoveriesIn(task);
      // A host keeps a skill in the context, so a correction may concern one that an earlier turn loaded.
      const recent = turns.slice(task.correction ? Math.max(0, at - reach) : at, at + 1);
      const skill = recent.flatMap(({ skills }) => skills).findLast(({ inferred }) => !inferred)?.skill;
      return said || recoveries.length > 0 ? { task, said, recoveries, skill } : [];
    }),
  );
}

/** A lesson that recurs, but never enough with one skill, is the project's: the skills only happened to be in use. */
export function repeatedAcrossSkills({ settings }: Workspace, moments: readonly Moment[]): Moment[] {
  const ifSpread = (same: readonly Moment[], least: number): readonly Moment[] => {
    const bySkill = [...groupBy(same, ({ skill }) => skill).values()];
    return same.length >= least && bySkill.every(({ length }) => length < least) ? same : [];
  };
  const corrected = moments.flatMap((moment) =>
    moment.task.correction ? { moment, lesson: lessonOf(moment.task.correction) } : [],
  );
  const corrections = corrected.flatMap(({ lesson }) => {
    const same = corrected.filter((other) => isSameLesson(lesson, other.lesson, settings.correctionSimilarity));
    return ifSpread(
      same.map(({ moment }) => moment),
      settings.correctionRepeats,
    );
  });
  const remedied = moments.flatMap((moment) =>
    moment.recoveries.flatMap(({ remedy }) => (remedy ? { moment, key: remedy.key } : [])),
  );
  const remedies = [...groupBy(remedied, ({ key }) => key).values()].flatMap((same) =>
    ifSpread([...new Set(same.map(({ moment }) => moment))], settings.minFailures),
  );
  return [...corrections, ...remedies];
}
