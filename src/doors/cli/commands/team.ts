import type { Command } from "commander";
import { groupBy } from "../../../base/collections.js";
import { counted } from "../../../base/text.js";
import { perform } from "../../../operations/operation.js";
import type { TeamStatus } from "../../../operations/team/members.js";
import type { Backup } from "../../../team/backup/back-up.js";
import type { Transfer } from "../../../team/exchange/receive-skills.js";
import { type GlobalOptions, respond, wholeNumber, withWorkspace } from "../action.js";
import { answer } from "../answer.js";
import { untilInterrupted } from "../interruption.js";
import { printJson, warn } from "../terminal.js";
import { type EvaluatorFlags, evaluatorOf, withEvaluatorFlags } from "./verification.js";

const operations = (): Promise<typeof import("../../../operations/team/operations.js")> =>
  import("../../../operations/team/operations.js");

export function teamCommands(program: Command): void {
  membershipCommands(program.command("team").description("join a team server, and move skills to and from a team"));
  withEvaluatorFlags(program.command("worker"))
    .description("run verification trials from the queue in PostgreSQL")
    .option("--concurrency <runs>", "how many go on at once", wholeNumber(1, 256))
    .action(runWorker);

  program
    .command("backup <file>")
    .description("write every record and skill to one file")
    .option("--force", "replace the file")
    .action(async (file: string, { force }, command: Command) => {
      const { backup } = await operations();
      await respond(
        command,
        async (workspace) => {
          const written = await perform(workspace, backup, { file, force });
          for (const reason of written.leftOut) warn(`Left out: ${reason}`);
          if (written.leftOut.length > 0) process.exitCode = 1;
          return written;
        },
        (written) => `Wrote ${contentsOf(written)} to ${written.file}.`,
      );
    });
  program
    .command("restore-backup <file>")
    .description("fill an empty SQLite or PostgreSQL database from a backup")
    .action(async (file: string, _options, command: Command) => {
      const { restoreFromBackup } = await operations();
      await answer(command, restoreFromBackup, { file }, (restored) => `Restored ${contentsOf(restored)}.`);
    });
}

function membershipCommands(team: Command): void {
  team
    .command("join <url>")
    .description("use a server's skills on this machine, and send it the records")
    .option("--token <token>", "its token (default: REPERTOIRE_TEAM_TOKEN)")
    .action(async (server: string, { token }, command: Command) => {
      const { join } = await operations();
      await answer(
        command,
        join,
        { server, token },
        (status) =>
          `${describeStatus(status)}\nFrom now on, tasks and requests go to it without their secrets; the \`teamRecords\` setting narrows that.`,
      );
    });
  team
    .command("leave")
    .description("stop using the server")
    .action(async (_options, command: Command) => {
      const { leave } = await operations();
      await answer(command, leave, {}, ({ server }) => (server ? `Left ${server}.` : "No server was joined."));
    });
  team
    .command("status", { isDefault: true })
    .description("show the team, its workers, and what waits to be delivered")
    .action(async (_options, command: Command) => {
      const { status } = await operations();
      await answer(command, status, {}, describeStatus);
    });
  team
    .command("sync")
    .description("fetch the team's skills and deliver the waiting records now")
    .option("--quick", "trust the local copy, without reading it for edits")
    .action(async ({ quick }, command: Command) => {
      const { sync } = await operations();
      await answer(
        command,
        sync,
        { quick },
        ({ skills, delivered }) => `The team's skills (${skills}) are up to date. Records delivered: ${delivered}.`,
      );
    });

  const transfers = [
    ["push", "send the skills of a folder or a git checkout to the team", "replace versions that evolved meanwhile"],
    ["pull", "write the team's skills as plain folders", "replace skills that were edited there"],
  ] as const;
  for (const [name, about, forcing] of transfers) {
    team
      .command(`${name} <dir>`)
      .description(about)
      .option("--force", forcing)
      .action(async (folder: string, { force }, command: Command) => {
        const transfer = (await operations())[name];
        await respond(
          command,
          async (workspace) => {
            const done = await perform(workspace, transfer, { folder, force });
            if (done.skills.some(({ result }) => result === "refused")) process.exitCode = 1;
            return done;
          },
          describeTransfers,
        );
      });
  }
}

async function runWorker(flags: EvaluatorFlags & { concurrency?: number }, command: Command): Promise<void> {
  const { work } = await import("../../../team/worker.js");
  const onReady = (worker: { concurrency: number }): void => {
    if (command.optsWithGlobals<GlobalOptions>().json) printJson(worker);
    else warn(`Waiting for trials, ${worker.concurrency} at a time. Ctrl-C stops it.`);
  };
  const options = { evaluator: evaluatorOf(flags), concurrency: flags.concurrency, onReady };
  await untilInterrupted((signal) =>
    withWorkspace(command, async (workspace) => {
      const { trials } = await work(workspace, { ...options, signal });
      warn(`Stopped. Trials run: ${trials}.`);
    }),
  );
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
  const standing = status.problem ?? `Joined to ${status.server} as ${status.name} (${status.role}).`;
  return `${standing}\nThe local copy has ${skills}.${status.waiting > 0 ? " Records wait to be delivered." : ""}`;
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
