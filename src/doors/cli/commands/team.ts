import { groupBy } from "../../../base/collections.js";
import { sentences } from "../../../base/messages/catalogue.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import { team } from "../../../operations/team.js";
import type { Backup } from "../../../team/backup/back-up.js";
import type { Transfer } from "../../../team/exchange/receive.js";
import type { TeamStatus } from "../../../team/members.js";
import { commandsFor } from "../derive.js";
import { labelled, lines } from "../language.js";
import { perform } from "../perform.js";
import { isJson, withWorkspace } from "../program.js";
import { printJson, warn } from "../terminal.js";
import { term } from "../terms.js";
import { messages } from "./team-messages.js";
import { withAgentOptions, withEvaluator } from "./verification.js";

const SENT = {
  "team-skills": messages.sendsTeamSkills(),
  all: messages.sendsAll(),
  none: messages.sendsNone(),
};

export const teamCommands = commandsFor(
  team,
  {
    "team/join": {
      report: (status) => lines(describeStatus(status), sentences(SENT[status.sends], messages.sendsSetting())),
    },
    "team/leave": { report: ({ server }) => (server ? messages.left({ server }) : messages.notJoined()) },
    "team/status": { isDefault: true, report: describeStatus },
    "team/sync": {
      report: ({ skills, delivered }) => messages.synced({ skills, delivered }),
    },
    "team/push": { report: describeTransfers, failed: anyRefused },
    "team/pull": { report: describeTransfers, failed: anyRefused },
    worker: {
      extend: withAgentOptions,
      async action(typed, command) {
        const onReady = (worker: { concurrency: number }): void =>
          isJson(command) ? printJson(worker) : warn(messages.workerReady({ concurrency: worker.concurrency }));
        const input = { ...withEvaluator(typed), onReady };
        const { trials } = await withWorkspace(command, (workspace) => perform(workspace, team.worker, input));
        warn(messages.workerStopped({ trials }));
      },
    },
    backup: {
      report: (written) => messages.backedUp({ contents: contentsOf(written), path: written.file }),
      failed({ leftOut }) {
        for (const reason of leftOut) warn(messages.leftOut({ reason }));
        return leftOut.length > 0;
      },
    },
    "restore-backup": { report: (restored) => messages.restored({ contents: contentsOf(restored) }) },
  },
  { team: "join a team server, and move skills to and from a team" },
);

function anyRefused({ skills }: { skills: readonly Worded<Transfer>[] }): boolean {
  return skills.some(({ result }) => result === "refused");
}

function contentsOf({ skills, rows }: Worded<Backup>): Text {
  const total = Object.values(rows).reduce((sum, count) => sum + count, 0);
  return messages.contents({ skills, rows: total });
}

function describeStatus(status: Worded<TeamStatus>): Text {
  if (status.kind === "none") return messages.noTeam();
  const { skills } = status;
  if (status.kind === "database") {
    const workers = status.workers.map(({ host, running, concurrency }) =>
      messages.workerBusy({ host, running, concurrency }),
    );
    return lines(messages.sharedLibrary({ skills, workers: workers.length }), ...workers);
  }
  const joined =
    status.problem ?? messages.joined({ server: status.server, name: status.name, role: term(status.role!) });
  return lines(joined, sentences(messages.localCopy({ count: skills }), status.waiting > 0 && messages.recordsWait()));
}

function describeTransfers({ skills }: { skills: readonly Worded<Transfer>[] }): string {
  const byResult = groupBy(skills, ({ result }) => result);
  const notes = skills.flatMap(({ skill, result, reason }): Text | [] => {
    if (result === "behind") return messages.behind({ skill });
    return reason ? labelled(skill, reason) : [];
  });
  const summary = [...byResult].map(([result, { length }]) =>
    messages.transferCount({ count: length, result: term(result) }),
  );
  return lines(...notes, summary.length > 0 ? messages.transferred({ summary }) : messages.noSkills());
}
