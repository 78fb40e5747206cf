import type { Command } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import type { Context } from "../../../load/context/compile-context.js";
import type { Routing } from "../../../load/routing.js";
import { contextFor, type RequestOptions, routeRequest } from "../../../workspace/route-request.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { routedWarm } from "../../hook/warm/warm-router.js";
import { respond, wholeNumber, withWorkspace } from "../action.js";
import { collect } from "../program.js";
import { table } from "../table.js";
import { printJson, warn } from "../terminal.js";

const ONE_SHOT = { oneShot: true };

export function routingCommands(program: Command): void {
  withRequestOptions(program.command("route [request...]"))
    .description("choose the skills for a request")
    .option("--explain", "say why each candidate won or lost")
    .option("--batch <file>", "route each {id, query} line of a file (- for stdin); records nothing")
    .action((words: string[], { batch, ...options }: RequestOptions & { batch?: string }, command: Command) => {
      if ((batch === undefined) === (words.length === 0)) {
        throw new RepertoireError("invalid", "Give either a request or --batch FILE.");
      }
      return batch === undefined
        ? respond(
            command,
            (workspace) => routeRequest(routedWarm(workspace), words.join(" "), options),
            describeRouting,
            ONE_SHOT,
          )
        : withWorkspace(command, (workspace) => routeBatch(workspace, batch, options), ONE_SHOT);
    });

  withRequestOptions(program.command("context <request...>"))
    .description("print the chosen skills as text for a model")
    .option("--budget <tokens>", "the most tokens", wholeNumber(0))
    .action((words: string[], options: RequestOptions, command: Command) =>
      respond(
        command,
        (workspace) => contextFor(routedWarm(workspace), words.join(" "), options),
        describeContext,
        ONE_SHOT,
      ),
    );
}

function withRequestOptions(command: Command): Command {
  return command
    .option("-k <count>", "the most skills to choose", wholeNumber(1, 50))
    .option("--stage <stage>", "the agent's stage, such as plan or review")
    .option("--recent <request>", "an earlier request of the conversation, oldest first (repeatable)", collect)
    .option("--active <skill>", "a skill that is in use (repeatable)", collect);
}

async function routeBatch(workspace: Workspace, file: string, options: RequestOptions): Promise<void> {
  const lines = readJsonRecords(file).map(({ value, where }, index) => {
    const { id = index + 1, query } = (value ?? {}) as { id?: unknown; query?: unknown };
    if (typeof query !== "string") throw new RepertoireError("invalid", `${where} needs a "query" that is a string.`);
    return { id, query };
  });
  await workspace.router.index();
  for (const [done, { id, query }] of lines.entries()) {
    workspace.progress({ activity: "Routing", done, total: lines.length });
    printJson({ id, ...(await workspace.router.route(query, { ...options, wait: true })) });
  }
}

async function describeRouting({ skills, candidates, residents, dependencies }: Routing): Promise<string> {
  const parts: string[] = [];
  if (skills.length === 0) parts.push("No skill fits this request.");
  else
    parts.push(
      await table(
        ["score", "skill", "folder"],
        skills.map(({ name, score, path }) => [score.toFixed(2), name, path]),
      ),
    );
  const names = (list: Routing["residents"]): string => list.map(({ name }) => name).join(", ");
  if (dependencies.length > 0) parts.push(`Dependencies: ${names(dependencies)}`);
  if (residents.length > 0) parts.push(`Residents: ${names(residents)}`);

  for (const { name, score, why } of candidates) {
    if (!why) continue;
    const channels = Object.entries(why.channels).map(([channel, share]) => `${channel} ${share.toFixed(2)}`);
    const matched = why.matched.length > 0 ? `; matched ${why.matched.join(", ")}` : "";
    parts.push(`\n${score.toFixed(2)}  ${name}: ${why.verdict}\n      ${channels.join(", ")}${matched}`);
  }
  return parts.join("\n");
}

function describeContext({ text, tokens, notes }: Context): string {
  for (const note of notes) warn(note);
  warn(`About ${tokens} tokens.`);
  return text;
}
