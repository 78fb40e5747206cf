import { brief, shortened } from "../base/text.js";
import { type Action, lastError, type Task } from "./task.js";

/** What reflection needs of a task's actions. It is stored beside them, so that many tasks are read quickly. */
export interface Outline {
  readonly sequence: readonly string[];
  /** The last action failed, so later ones had no chance to run. */
  readonly brokeOff?: true;
  /** In a task that failed, the result of the last action that did. */
  readonly error?: string;
}

const ERROR_CHARACTERS = 400;
const LONGEST_SEQUENCE = 200;
const LONGEST_NAME = 120;
const COUNTED_REPEATS = 3;

/** How a run was steered. These are evidence for a model, and never a step. */
const BOOKKEEPING = new Set(["open_tool", "go back", "rule out"]);

const SKILL_FILE = /(?<![\w.-])(?:scripts|references)\/[\p{L}\p{N}_./-]{1,80}?\.[a-z]{1,4}\b/u;
const SHELL = /^(?:bash|(?:local_|power)?shell|sh|exec(?:ute)?|terminal)$|_(?:command|cmd)$/i;
const OPENS_FILES = /read|view|run|exec|bash|shell|script|terminal|python|node/i;
const COMMAND =
  /^(?:\{.*?"(?:command|cmd)": ?")?(?:cd \S+ && )?([a-z][\w.-]*(?: (?:run |-m )?[a-z][a-z:_-]*(?=[ "]|$))?)/;

export function outlineOf({ outcome, actions }: Pick<Task, "outcome" | "actions">): Outline {
  const error = outcome === "failure" ? lastError(actions) : undefined;
  return {
    sequence: sequenceOf(actions),
    brokeOff: actions.at(-1)?.failed || undefined,
    error: error && shortened(error, ERROR_CHARACTERS),
  };
}

export const isShellCall = ({ name, input }: Action): boolean => SHELL.test(name) && input !== undefined;

/**
 * What an action did, apart from the task's own values: a skill's script or reference if it used one, a shell
 * command's first words, or else its name.
 */
function actionName({ name, input }: Action): string {
  if (input === undefined && /^[\w./-]{1,80}$/.test(name)) return name;
  const label = name.replace(/^(?:step \d+[.:)]|\d+[.)、](?!\d)|第.{1,3}步[：:]|步骤 ?\d+[：:])\s*(?=\S)/i, "");
  const tool = /^([\w.-]+)\(.*\)$/s.exec(label)?.[1];
  const invoked = tool !== undefined || /^(?:\S+ )?\S*scripts\//.test(label) ? label : undefined;
  const used = invoked ?? (OPENS_FILES.test(label) ? input?.slice(0, 400) : undefined);
  const command = SHELL.test(label) ? COMMAND.exec(input?.slice(0, 400) ?? "")?.[1] : undefined;
  return SKILL_FILE.exec(used ?? "")?.[0] ?? command ?? tool ?? brief(label.replace(/[`<>]/g, ""), LONGEST_NAME);
}

/** A run's actions as names. A repeat in a row counts once; a later one is `name`, a line break and its count. */
function sequenceOf(actions: readonly Action[]): string[] {
  const names = actions
    .slice(0, LONGEST_SEQUENCE)
    .map(actionName)
    .filter((name) => !BOOKKEEPING.has(name));
  const seen = new Map<string, number>();
  return names.flatMap((name, index) => {
    if (!name || name === names[index - 1]) return [];
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : count <= COUNTED_REPEATS ? `${name}\n${count}` : [];
  });
}
