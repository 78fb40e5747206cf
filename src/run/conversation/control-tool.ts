import { z } from "zod";
import { conflict, failed, invalid, notFound } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import { forModel } from "../../base/messages/catalogue.js";
import { redact } from "../../base/redact.js";
import type { SkillFile } from "../../library/skill-files.js";
import { advance, both, finish, goBack, ruleOut } from "../progress.js";
import { ownPath, pageOf } from "../references.js";
import { describeScriptResult, runScript } from "../scripts/run-script.js";
import { findSandbox } from "../scripts/sandbox.js";
import { type AgentTool, defineTool } from "../tool.js";
import type { Context } from "./context.js";
import { CONTROL_TOOL, position, SCRIPT_TOOL } from "./wording.js";
import { isUnderWay, type LoadedSkill } from "./working-set.js";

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
export function controlTool(context: Context): AgentTool {
  return defineTool({
    name: CONTROL_TOOL,
    description,
    input,
    execute: (given) => actions[given.action](context, given),
  });
}

const actions: Record<Input["action"], (context: Context, given: Input) => string | Promise<string>> = {
  async advance(context, { skill, step, note }) {
    const loaded = loadedSkill(context, skill);
    if (step === undefined)
      throw invalid(forModel(`Give the number of the step that is done. ${position(loaded.run)}`));
    const changed = await context.recorder.move(loaded, advance({ step, note }));
    enterStep(context, loaded);
    return `Step ${step} ${changed ? "is recorded" : "was recorded already"}. ${position(loaded.run)}`;
  },

  async back(context, { skill, step, note }) {
    const loaded = loadedSkill(context, skill);
    await context.recorder.move(loaded, goBack({ step, note }));
    enterStep(context, loaded);
    return position(loaded.run);
  },

  async rule_out(context, { skill, note }) {
    await context.recorder.move(loadedSkill(context, skill), ruleOut(note ?? ""));
    return "Noted.";
  },

  async finish(context, { skill, success, note }) {
    const loaded = loadedSkill(context, skill);
    if (success === undefined) throw invalid(forModel('Say whether the task succeeded, in "success".'));
    const { step, plan, status } = loaded.run;
    if (success && status === "active" && step < plan.steps.length) {
      throw conflict(
        forModel(`Steps are left. Advance through each, noting any that you skip. ${position(loaded.run)}`),
      );
    }
    const end = finish(success ? { success } : { failure: note ?? "" });
    await context.recorder.move(
      loaded,
      success && step === plan.steps.length ? both(advance({ step, note }), end) : end,
    );
    return `${loaded.run.name} has ended.${returnToEarlier(context)}`;
  },

  load({ loadRequests }, { name, skill, note }) {
    const query = (name || skill || note)?.trim();
    if (!query) throw invalid(forModel('Give the name of a skill, or what you need, in "name".'));
    loadRequests.push({ query: redact(query), by: "model" });
    return "Asked the skill library.";
  },

  async leave(context, { skill, name }) {
    const loaded = loadedSkill(context, skill ?? name);
    await context.recorder.settle(loaded);
    context.set.recycle(loaded);
    return `${loaded.run.name} is put aside.${returnToEarlier(context)}`;
  },

  read(context, { skill, name = "", offset = 0 }) {
    const { loaded, path, content } = findFile(context, skill, name);
    const { run } = loaded;
    const whole = decodeText(content, path);
    const { text, nextOffset } = pageOf(whole, offset, context.workspace.settings.maxResultCharacters);
    const label = offset > 0 ? `${path} from ${offset}` : path;
    const more = nextOffset === undefined ? "" : ` It goes on at offset ${nextOffset}.`;
    if (context.attachments.all.some((sent) => sent.owner === run.skill && sent.label === label)) {
      return `${label} stands earlier in this conversation.${more}`;
    }
    context.attachments.add({ kind: "reference", owner: run.skill, label, text: `## ${label}\n${text}` });
    return `Read ${label}.${more}`;
  },

  async open_tool({ tools, recorder, set }, { name = "", note }) {
    if (!tools.names.includes(name)) {
      const near = (await tools.matching(`${name} ${note ?? ""}`)).slice(0, 3);
      throw notFound(
        forModel(`There is no tool "${name}".${near.length > 0 ? ` The nearest are: ${near.join(", ")}.` : ""}`),
      );
    }
    if (!note?.trim()) throw invalid(forModel(`Say why you need ${name}, in "note".`));
    tools.requested = [name, ...tools.requested];
    // That a step needed a tool which it does not name is evidence for improving the skill.
    recorder.note({
      name: "open_tool",
      input: set.current ? `${name} at step ${set.current.run.step}` : name,
      result: note,
    });
    return `${name} is open.`;
  },
};

function loadedSkill({ set }: Context, name: string | undefined): LoadedSkill {
  const { all } = set;
  const loaded = name ? set.find(name) : (set.current ?? all.find(({ run }) => run.status === "active") ?? all.at(-1));
  if (loaded) return loaded;
  const listing = all.length > 0 ? `Loaded: ${all.map(({ run }) => run.name).join(", ")}.` : "No skill is loaded.";
  throw notFound(forModel(`${name ? `"${name}" is not loaded. ` : ""}${listing} Use "load" to get one.`));
}

/** A file of the named skill, or else of whichever has it, the current one first. */
function findFile(context: Context, name: string | undefined, asked: string): SkillFile & { loaded: LoadedSkill } {
  const first = loadedSkill(context, name);
  const pathsOf = ({ cached }: LoadedSkill): string[] => cached.files.map(({ path }) => path);
  const loaded = (!name && [first, ...context.set.all].find((each) => pathsOf(each).includes(asked))) || first;
  const path = ownPath(pathsOf(loaded), asked, loaded.run.name);
  return { ...loaded.cached.files.find((file) => file.path === path)!, loaded };
}

function enterStep({ set, tools }: Context, loaded: LoadedSkill): void {
  set.current = loaded;
  tools.requested = [];
  set.supplyStep(loaded);
}

/** After a skill that was loaded on the way, the one before it takes over again. */
function returnToEarlier({ set, tools }: Context): string {
  if (set.current?.run.status === "active") return "";
  set.current = set.all.findLast(isUnderWay);
  tools.requested = [];
  return set.current ? ` ${position(set.current.run)}` : "";
}

export interface ScriptRequest {
  readonly skill: string;
  /** From the skill's folder. */
  readonly script: string;
  readonly args: readonly string[];
  /** False if the script would run with all the rights of this process. */
  readonly sandboxed: boolean;
}

export type ScriptApproval = (request: ScriptRequest) => boolean | Promise<boolean>;

export function scriptTool(context: Context, approve: ScriptApproval): AgentTool {
  return defineTool({
    name: SCRIPT_TOOL,
    description: "Runs a script of a loaded skill in the working folder, with no shell.",
    input: z.object({
      script: z.string().describe("Its path from the skill's folder, such as scripts/check.py."),
      args: z.array(z.coerce.string()).optional(),
      skill: z.string().optional().describe("Default: the current skill."),
    }),
    async execute({ script: asked, args = [], skill }, { signal }) {
      const { loaded, path: script } = findFile(context, skill, asked);
      const sandboxed = (await findSandbox(context.workspace)) !== undefined;
      if ((await approve({ skill: loaded.run.name, script, args, sandboxed })) !== true) {
        throw failed(forModel(`Permission denied: the user did not allow ${script} to run.`));
      }
      await context.recorder.start(loaded);
      const result = await runScript(context.workspace, loaded.run, { script, args, signal });
      if (result.exitCode !== 0) throw failed(forModel(describeScriptResult(result)));
      return describeScriptResult(result);
    },
  });
}
