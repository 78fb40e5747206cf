import { invalid } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import { worded } from "../../../base/messages/worded.js";
import { withNames } from "../../../library/names.js";
import { channelName } from "../../../load/channel-names.js";
import type { Routing } from "../../../load/routing.js";
import { checkInput, type InputOf } from "../../../operations/operation.js";
import { routing } from "../../../operations/routing.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { routedWarm } from "../../hook/warm/warm-router.js";
import { commandsFor } from "../derive.js";
import { lines, say } from "../language.js";
import { perform } from "../perform.js";
import { withWorkspace } from "../program.js";
import { table } from "../table.js";
import { printJson, warn } from "../terminal.js";
import { messages } from "./routing-messages.js";

const ONE_SHOT = { oneShot: true };

/** What a person reads in a terminal reaches no agent, so the request is only being tried. */
const isUse = (): boolean => !process.stdout.isTTY;

export const routingCommands = commandsFor(routing, {
  route: {
    extend: (command) =>
      command.option("--batch <file>", "route each {id, query} line of a file (- for stdin); records nothing"),
    async action({ batch, ...input }, command, usual) {
      if ((batch === undefined) === (input.request === undefined)) {
        throw invalid(messages.requestOrBatch());
      }
      if (batch === undefined) return usual(ONE_SHOT);
      await withWorkspace(command, (workspace) => routeBatch(workspace, String(batch), input), ONE_SHOT);
    },
    run: (workspace, input) => perform(routedWarm(workspace), routing.route, { ...input, record: isUse() }),
    report: describeRouting,
  },
  context: {
    action: (_typed, _command, usual) => usual(ONE_SHOT),
    run: (workspace, input) => perform(routedWarm(workspace), routing.context, { ...input, record: isUse() }),
    report({ text, tokens, notes }) {
      for (const note of notes) warn(note);
      warn(messages.tokens({ tokens }));
      return text;
    },
  },
});

async function routeBatch(workspace: Workspace, file: string, input: InputOf<typeof routing.route>): Promise<void> {
  const options = checkInput(routing.route, { ...input, request: "" });
  const lines = readJsonRecords(file).map(({ value, where }, index) => {
    const { id = index + 1, query } = (value ?? {}) as { id?: unknown; query?: unknown };
    if (typeof query !== "string") throw invalid(messages.noQuery({ place: where }));
    return { id, query };
  });
  await workspace.router.index();
  for (const [done, { id, query }] of lines.entries()) {
    workspace.progress({ activity: messages.routing(), done, total: lines.length });
    printJson({ id, ...withNames(worded(await workspace.router.route(query, { ...options, wait: true }))) });
  }
}

async function describeRouting({ skills, candidates, residents, dependencies }: Worded<Routing>): Promise<string> {
  const rows = skills.map(({ name, score, path }) => ({ score: score.toFixed(2), skill: name, folder: path }));
  const parts: Text[] = skills.length > 0 ? [await table(rows)] : [messages.noneFits()];
  if (skills.length === 0 && !isUse() && !candidates[0]?.why) parts.push(messages.ifOneShould());
  const names = (list: Routing["residents"]): string[] => list.map(({ name }) => name);
  if (dependencies.length > 0) parts.push(messages.dependencies({ skills: names(dependencies) }));
  if (residents.length > 0) parts.push(messages.residents({ skills: names(residents) }));

  for (const { name, score, why } of candidates) {
    if (!why) continue;
    const channels = Object.entries(why.channels)
      .filter(([, share]) => Number(share.toFixed(2)) !== 0)
      .map(([channel, share]) => `${say(channelName(channel))} ${share.toFixed(2)}`);
    const matched = why.matched.length > 0 ? messages.matched({ words: why.matched }) : "";
    parts.push(messages.candidate({ score: score.toFixed(2), skill: name, verdict: why.verdict, channels, matched }));
  }
  return lines(...parts);
}
