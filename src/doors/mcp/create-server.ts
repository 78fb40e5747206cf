import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { SkillsExtension } from "@modelcontextprotocol/server/ext/skills";
import { messageOf, RepertoireError } from "../../base/errors.js";
import { packageVersion } from "../../base/package-files.js";
import { readInstallations } from "../../install/install-record.js";
import type { Workspace } from "../../workspace/workspace.js";
import { Connection } from "./connection.js";
import { findSkills } from "./find-skills.js";
import { isInstalled } from "./installed.js";
import { learnTool } from "./learn-tool.js";
import { messages } from "./messages.js";
import { advanceRun, reportOutcome, resumeRun, startRun } from "./run-tools.js";
import { skillSource } from "./skill-source.js";
import { loadSkill, readReference } from "./skill-tools.js";
import type { Tool, ToolResult } from "./tool.js";

/** The protocol requires a stable list, so it does not depend on the library. */
const TOOLS: readonly Tool[] = [findSkills, loadSkill, readReference, startRun, advanceRun, resumeRun, reportOutcome];

/** Hosts that hide tools behind a search still show this. */
function instructionsFor(workspace: Workspace): string | undefined {
  if (!isInstalled(workspace)) return "The user's skill library: call find_skills before a new task.";
  // Beside hooks that would cost each task a needless call. But Codex skips hooks until the user trusts them.
  const isUnlisted = readInstallations(workspace.home).codex?.replaced;
  return isUnlisted && "The user's skill library: find_skills searches it, and load_skill gives a skill by name.";
}

/** A server for either protocol generation. It needs no state, so one can be made for each request. */
export function createMcpServer(workspace: Workspace): McpServer {
  const skills = new SkillsExtension({
    source: skillSource(workspace),
    onWarning: ({ path, message }) => workspace.notice(`${path}: ${message}`),
  });
  const server = new McpServer(
    { name: "repertoire", version: packageVersion() },
    { instructions: instructionsFor(workspace), extensions: [skills] },
  );
  const connection = new Connection(workspace);
  // Learning reads this machine's transcripts, which are not for a server's callers.
  const tools: readonly Tool[] = workspace.token ? TOOLS : [...TOOLS, learnTool];
  for (const { name, description, input, readOnly, call } of tools) {
    const annotations = readOnly ? { readOnlyHint: true } : undefined;
    server.registerTool(name, { description, inputSchema: input, annotations }, (given) =>
      call(workspace, given, connection).then(succeeded, (error: unknown) => failed(workspace, name, error)),
    );
  }
  return server;
}

const succeeded = ({ text, data }: ToolResult): CallToolResult => ({
  content: [{ type: "text", text }],
  structuredContent: data,
});

function failed(workspace: Workspace, tool: string, error: unknown): CallToolResult {
  const expected = error instanceof RepertoireError;
  if (!expected) workspace.notice(messages.toolFailed({ tool, problem: messageOf(error) }));
  const text = expected ? error.message : "The call failed inside the server. Its log has the cause.";
  return { content: [{ type: "text", text }], isError: true };
}
