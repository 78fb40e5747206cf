import { groupBy } from "../../../base/collections.js";
import { counted } from "../../../base/text.js";
import { perform } from "../../../operations/operation.js";
import { team } from "../../../operations/team.js";
import type { Backup } from "../../../team/backup/back-up.js";
import type { Transfer } from "../../../team/exchange/receive.js";
import type { TeamStatus } from "../../../team/members.js";
import { commandsFor } from "../derive.js";
import { isJson, withWorkspace } from "../program.js";
import { printJson, warn } from "../terminal.js";
import { withAgentOptions, withEvaluator } from "./verification.js";

const SENT = {
  "team-skills":
    "Only turns that use a team skill are sent to it: your words with secrets masked, the outcome and the tools' names, without tool input or output.",
  all: "Every turn is sent to it, with tool input and output, and secrets masked.",
  none: "No turn is sent to it.",
};

export const teamCommands = commandsFor(
  team,
  {
    "team/join": {
      report: (status) => `${describeStatus(status)}\n${SENT[status.sends]} The \`teamRecords\` setting changes that.`,
    },
    "team/leave": { report: ({ server }) => (server ? `Left ${server}.` : "No server was joined.") },
    "team/status": { isDefault: true, report: describeStatus },
    "team/sync": {
      report: ({ skills, delivered }) =>
        `The team's skills (${skills}) are up to date. Records delivered: ${delivered}.`,
    },
    "team/push": { report: describeTransfers, failed: anyRefused },
    "team/pull": { report: describeTransfers, failed: anyRefused },
    worker: {
      extend: withAgentOptions,
      async action(typed, command) {
        const onReady = (worker: { concurrency: number }): void =>
          isJson(command)
            ? printJson(worker)
            : warn(`Waiting for trials, ${worker.concurrency} at a time. Ctrl-C stops it.`);
        const input = { ...withEvaluator(typed), onReady };
        const { trials } = await withWorkspace(command, (workspace) => perform(workspace, team.worker, input));
        warn(`Stopped. Trials run: ${trials}.`);
      },
    },
    backup: {
      report: (written) => `Wrote ${contentsOf(written)} to ${written.file}.`,
      failed({ leftOut }) {
        for (const reason of leftOut) warn(`Left out: ${reason}`);
        return leftOut.length > 0;
      },
    },
    "restore-backup": { report: (restored) => `Restored ${contentsOf(restored)}.` },
  },
  { team: "join a team server, and move skills to and from a team" },
);

function anyRefused({ skills }: { skills: readonly Transfer[] }): boolean {
  return skills.some(({ result }) => result === "refused");
}

function contentsOf({ skills, rows }: Backup): string {
  const total = Object.values(rows).reduce((sum, count) => sum + count, 0);
  return `${counted(skills, "skill")} and ${counted(total, "row")}`;
}

function describeStatus(status: TeamStatus): string {
  if (status.kind === "none") return "No team. `repertoire team join URL` joins a server.";
  const skills = counted(status.skills, "skill");
  if (status.kind === "database") {
    const workers = status.workers.map(
      ({ host, running, concurrency }) => `\n${host}: ${running} of ${concurrency} busy`,
    );
    return `The shared library has ${skills} and ${counted(workers.length, "worker")}.${workers.join("")}`;
  }
  const joined = status.problem ?? `Joined to ${status.server} as ${status.name} (${status.role}).`;
  return `${joined}\nThe local copy has ${skills}.${status.waiting > 0 ? " Records wait to be delivered." : ""}`;
}

function describeTransfers({ skills }: { skills: readonly Transfer[] }): string {
  const byResult = groupBy(skills, ({ result }) => result);
  const notes = skills.flatMap(({ skill, result, reason }) => {
    if (result === "behind") return `${skill}: the team has moved on from this version; \`team pull\` fetches it.`;
    return reason ? `${skill}: ${reason}` : [];
  });
  const summary = [...byResult].map(([result, { length }]) => `${length} ${result}`).join(", ");
  return [...notes, summary ? `${summary}.` : "The team has no skills yet."].join("\n");
}
