import type { Text } from "../../../base/messages/message.js";
import { brief, figure, percent } from "../../../base/text.js";
import type { LoggedRequest } from "../../../doctor/log.js";
import type { Stats } from "../../../doctor/stats.js";
import { channelName } from "../../../load/channel-names.js";
import { activity } from "../../../operations/activity.js";
import { commandsFor } from "../derive.js";
import { lines, say } from "../language.js";
import { table } from "../table.js";
import { messages } from "./activity-messages.js";

const REQUEST_CHARACTERS = 100;

export const activityCommands = commandsFor(activity, {
  log: { report: ({ requests }) => requests.map(describeRequest).join("\n") || messages.noRequests() },
  stats: { report: describeStats },
});

function describeRequest({ at, source, request, tokens, ...got }: LoggedRequest): string {
  // This locale writes the local time as 2026-03-01 14:05.
  const time = new Date(at).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  const explained = (skill: string, fate: Text): Text => {
    const reason = got.reasons.find((one) => one.skill === skill);
    const parts = reason && [
      reason.verdict,
      reason.channel && messages.byChannel({ channel: channelName(reason.channel) }),
      messages.score({ score: reason.score.toFixed(2) }),
      reason.sure && got.offered.includes(skill) && messages.notPasted(),
    ];
    const reasons = parts?.flatMap((part) => part || []);
    return reasons ? messages.skillBecause({ skill, fate, reasons }) : messages.skill({ skill, fate });
  };
  const fateOf = (skill: string): Text =>
    got.taken.includes(skill) ? messages.taken() : got.passed.includes(skill) ? messages.passed() : messages.offered();
  const unoffered = got.taken.filter((skill) => !got.offered.includes(skill) && !got.loaded.includes(skill));
  return lines(
    `${time}  ${source}  ${brief(request, REQUEST_CHARACTERS) || say(messages.noText())}${tokens ? say(messages.added({ tokens })) : ""}`,
    ...got.loaded.map((skill) => explained(skill, messages.loaded())),
    ...got.offered.map((skill) => explained(skill, fateOf(skill))),
    tokens > 0 && got.loaded.length + got.offered.length === 0 && messages.onlyOpening(),
    ...unoffered.map((skill) => messages.skill({ skill, fate: messages.loadedByAgent() })),
  );
}

async function describeStats(stats: Stats): Promise<Text> {
  const { requests, tasks, measuredRequests, skills, inferredOutcomes: inferred } = stats;
  if (requests + tasks === 0) return messages.nothingRecorded();
  const used = skills.filter((row) => skills.length === 1 || row.loads + row.tasks > 0);
  const rows = used.map((row) => ({
    skill: row.name,
    "in context": figure(row.loads),
    used: figure(row.tasks),
    succeeded: figure(row.successes),
    failed: figure(row.failures),
    unknown: figure(row.unknown),
    rate: row.successRate === null ? "" : percent(row.successRate),
    corrected: figure(row.corrections),
  }));
  const unused = skills.length - used.length;
  return lines(
    used.length > 0 && `${await table(rows)}\n`,
    used.length > 0 && messages.columns(),
    messages.totals({ requests, tasks }),
    unused > 0 && messages.unused({ count: unused }),
    inferred > 0 && messages.inferred({ count: inferred }),
    measuredRequests > 0 && describeTokens(stats),
  );
}

function describeTokens({ measuredRequests, tokensSent, tokensSpared, tokensSaved }: Stats): Text {
  const added = messages.tokensAdded({ tokens: tokensSent, count: measuredRequests });
  if (tokensSpared === 0) return messages.noneSaved({ added });
  const net = messages[tokensSaved < 0 ? "netMore" : "netFewer"]({ tokens: Math.abs(tokensSaved) });
  return messages.spared({ added, tokens: tokensSpared, net });
}
