import { z } from "zod";
import { RepertoireError } from "../../base/errors.js";
import { ownPath } from "../references.js";
import { describeScriptResult, runScript } from "../scripts/run-script.js";
import { findSandbox } from "../scripts/sandbox.js";
import { type AgentTool, defineTool } from "../tool.js";
import { holderOf } from "./control-tool.js";
import type { Parts } from "./parts.js";
import { SCRIPT_TOOL } from "./wording.js";

export interface ScriptRequest {
  readonly skill: string;
  /** From the skill's folder. */
  readonly script: string;
  readonly args: readonly string[];
  /** False if the script would run with all the rights of this process. */
  readonly sandboxed: boolean;
}

export type ScriptApproval = (request: ScriptRequest) => boolean | Promise<boolean>;

export function scriptTool(parts: Parts, approve: ScriptApproval): AgentTool {
  return defineTool({
    name: SCRIPT_TOOL,
    description: "Runs a script of a loaded skill in the working folder, with no shell.",
    input: z.object({
      script: z.string().describe("Its path from the skill's folder, such as scripts/check.py."),
      args: z.array(z.coerce.string()).optional(),
      skill: z.string().optional().describe("Default: the current skill."),
    }),
    async execute({ script: asked, args = [], skill }, { signal }) {
      const held = holderOf(parts, skill, asked);
      const script = ownPath(
        held.fetched.files.map(({ path }) => path),
        asked,
        held.run.name,
      );
      const sandboxed = (await findSandbox(parts.workspace)) !== undefined;
      if ((await approve({ skill: held.run.name, script, args, sandboxed })) !== true) {
        throw new RepertoireError("failed", `Permission denied: the user did not allow ${script} to run.`);
      }
      await parts.keeper.start(held);
      const result = await runScript(parts.workspace, held.run, { script, args, signal });
      if (result.exitCode !== 0) throw new RepertoireError("failed", describeScriptResult(result));
      return describeScriptResult(result);
    },
  });
}
