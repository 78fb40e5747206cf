import { z } from "zod";
import { RepertoireError } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import { redact } from "../../base/redact.js";
import { advance, both, finish, goBack, ruleOut } from "../progress.js";
import { ownPath, pageOf } from "../references.js";
import { type AgentTool, defineTool } from "../tool.js";
import type { Parts } from "./parts.js";
import { CONTROL_TOOL, position } from "./wording.js";
import { type Held, isUnderWay } from "./working-set.js";

const input = z.object({
  action: z.enum(["advance", "back", "rule_out", "finish", "load", "leave", "read", "open_tool"]),
  step: z.coerce.number().int().min(1).max(10_000).optional(),
  note: z.string().optional(),
  success: z.boolean().optional(),
  name: z.string().optional(),
  offset: z.coerce.number().int().min(0).max(1e9).optional(),
  skill: z.string().optional().describe("Default: the current skill."),
});

type Input = z.output<typeof input>;

const description = `Steers skills. Actions:
advance(step, note): record a step as done, or as skipped.
back(step, note): redo an earlier step.
rule_out(note): remember an approach that failed.
finish(success, note): end the skill.
load(name): get another skill, by name or by what you need.
leave: put a skill that does not fit aside.
read(name, offset): read a file of the skill.
open_tool(name, note): ask for a tool that is not open, with your reason.`;

/** The one tool through which the model moves runs, skills and tools. It works from memory and the store alone. */
export function controlTool(parts: Parts): AgentTool {
  return defineTool({
    name: CONTROL_TOOL,
    description,
    input,
    execute: (given) => actions[given.action](parts, given),
  });
}

const actions: Record<Input["action"], (parts: Parts, given: Input) => string | Promise<string>> = {
  async advance(parts, { skill, step, note }) {
    const held = heldFor(parts, skill);
    if (step === undefined)
      throw new RepertoireError("invalid", `Give the number of the step that is done. ${position(held.run)}`);
    const changed = await parts.keeper.move(held, advance({ step, note }));
    enterStep(parts, held);
    return `Step ${step} ${changed ? "is recorded" : "was recorded already"}. ${position(held.run)}`;
  },

  async back(parts, { skill, step, note }) {
    const held = heldFor(parts, skill);
    await parts.keeper.move(held, goBack({ step, note }));
    enterStep(parts, held);
    return position(held.run);
  },

  async rule_out(parts, { skill, note }) {
    await parts.keeper.move(heldFor(parts, skill), ruleOut(note ?? ""));
    return "Noted.";
  },

  async finish(parts, { skill, success, note }) {
    const held = heldFor(parts, skill);
    if (success === undefined) throw new RepertoireError("invalid", 'Say whether the task succeeded, in "success".');
    const { step, plan, status } = held.run;
    if (success && status === "active" && step < plan.steps.length) {
      throw new RepertoireError(
        "conflict",
        `Steps are left. Advance through each, noting any that you skip. ${position(held.run)}`,
      );
    }
    const end = finish(success ? { success } : { failure: note ?? "" });
    await parts.keeper.move(held, success && step === plan.steps.length ? both(advance({ step, note }), end) : end);
    return `${held.run.name} has ended.${returnToEarlier(parts)}`;
  },

  load({ wishes }, { name, skill, note }) {
    const wish = (name || skill || note)?.trim();
    if (!wish) throw new RepertoireError("invalid", 'Give the name of a skill, or what you need, in "name".');
    wishes.push({ wish: redact(wish), by: "model" });
    return "Asked the skill library.";
  },

  async leave(parts, { skill, name }) {
    const held = heldFor(parts, skill ?? name);
    await parts.keeper.settle(held);
    parts.set.recycle(held);
    return `${held.run.name} is put aside.${returnToEarlier(parts)}`;
  },

  read(parts, { skill, name = "", offset = 0 }) {
    const { run, fetched } = holderOf(parts, skill, name);
    const path = ownPath(
      fetched.files.map((file) => file.path),
      name,
      run.name,
    );
    const whole = decodeText(fetched.files.find((file) => file.path === path)!.content, path);
    const { text, nextOffset } = pageOf(whole, offset, parts.workspace.settings.maxResultCharacters);
    const label = offset > 0 ? `${path} from ${offset}` : path;
    const more = nextOffset === undefined ? "" : ` It goes on at offset ${nextOffset}.`;
    if (parts.attachments.all.some((sent) => sent.owner === run.skill && sent.label === label)) {
      return `${label} stands earlier in this conversation.${more}`;
    }
    parts.attachments.add({ kind: "reference", owner: run.skill, label, text: `## ${label}\n${text}` });
    return `Read ${label}.${more}`;
  },

  open_tool({ tools, keeper, set }, { name = "", note }) {
    if (!tools.names.includes(name)) {
      const near = tools.matching(`${name} ${note ?? ""}`);
      throw new RepertoireError(
        "not-found",
        `There is no tool "${name}".${near.length > 0 ? ` The nearest are: ${near.join(", ")}.` : ""}`,
      );
    }
    if (!note?.trim()) throw new RepertoireError("invalid", `Say why you need ${name}, in "note".`);
    tools.requested = [name, ...tools.requested];
    // That a step needed a tool which it does not name is evidence for improving the skill.
    keeper.note({
      name: "open_tool",
      input: set.current ? `${name} at step ${set.current.run.step}` : name,
      result: note,
    });
    return `${name} is open.`;
  },
};

function heldFor({ set }: Parts, name: string | undefined): Held {
  const all = [...set.held.values()];
  const held = name ? set.find(name) : (set.current ?? all.find(({ run }) => run.status === "active") ?? all.at(-1));
  if (held) return held;
  const loaded = all.length > 0 ? `Loaded: ${all.map(({ run }) => run.name).join(", ")}.` : "No skill is loaded.";
  throw new RepertoireError("not-found", `${name ? `"${name}" is not loaded. ` : ""}${loaded} Use "load" to get one.`);
}

/** The named skill, or else the one that has the file, the current one first. */
export function holderOf(parts: Parts, name: string | undefined, path: string): Held {
  const first = heldFor(parts, name);
  const has = ({ fetched }: Held): boolean => fetched.files.some((file) => file.path === path);
  return (!name && [first, ...parts.set.held.values()].find(has)) || first;
}

function enterStep({ set, tools }: Parts, held: Held): void {
  set.current = held;
  tools.requested = [];
  set.supplyStep(held);
}

/** After a skill that was loaded on the way, the one before it takes over again. */
function returnToEarlier({ set, tools }: Parts): string {
  if (set.current?.run.status === "active") return "";
  set.current = [...set.held.values()].findLast(isUnderWay);
  tools.requested = [];
  return set.current ? ` ${position(set.current.run)}` : "";
}
