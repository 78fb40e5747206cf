import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { RepertoireError } from "../../base/errors.js";
import { editProposal } from "../../evolve/learn/edit.js";
import type { Estimate, LearnOptions } from "../../evolve/learn/learn.js";
import type { Proposal } from "../../evolve/register/proposals.js";
import { approveProposal, rejectProposal, showProposal } from "../../evolve/register/review.js";
import { verifyOnRequest } from "../../evolve/steps/verify-on-request.js";
import { describeCost } from "../../models/budget.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isYes, print, prompt, warn } from "./terminal.js";

type Agrees = (estimate: Estimate) => Promise<boolean>;

const placeOf = ({ kind, folder, skill }: Proposal): string => (kind === "instructions" ? join(folder, skill) : folder);

export function describeLearned(proposal: Proposal): string {
  const { id, kind, skill, summary, quotes = [] } = proposal;
  const lines = [summary, ...quotes.map(({ text }) => `> ${text}`), `In ${placeOf(proposal)}`];
  return [`${id}  ${kind}: ${skill}`, ...lines].join("\n  ");
}

/** Shows each proposal, and does what the user says with it. */
export async function walkThrough(
  workspace: Workspace,
  proposals: readonly Proposal[],
  options: LearnOptions,
  agrees: Agrees,
): Promise<void> {
  for (const [at, first] of proposals.entries()) {
    let id: string | undefined = first.id;
    while (id) {
      const details = await showProposal(workspace, id);
      if (details.status !== "open") {
        print(`${details.skill}: ${details.reason}`);
        break;
      }
      print(`\n[${at + 1}/${proposals.length}] ${describeLearned(details)}\n\n${details.diff}`);
      const answer = await prompt("[k]eep, [e]dit, [v]erify, [d]rop, [q]uit, or Enter for later: ", options.signal);
      options.signal?.throwIfAborted();
      if (/^q(?:uit)?$/i.test(answer)) return;
      id = await act(workspace, details, answer.toLowerCase(), options, agrees).catch((error: unknown) => {
        if (!(error instanceof RepertoireError)) throw error;
        warn(error.message);
        return details.id;
      });
    }
  }
}

/** Gives the id of the proposal to show again, unless the user is done with it. */
async function act(
  workspace: Workspace,
  proposal: Proposal,
  answer: string,
  options: LearnOptions,
  agrees: Agrees,
): Promise<string | undefined> {
  const { id, skill } = proposal;
  const chose = (word: string): boolean => word.startsWith(answer);
  if (answer === "") return undefined;
  if (chose("keep") || isYes(answer)) {
    await approveProposal(workspace, id);
    print(`Kept. \`repertoire rollback ${skill}\` undoes it.`);
    return undefined;
  }
  if (chose("drop")) {
    await rejectProposal(workspace, id);
    print("Dropped. It will not be proposed again.");
    return undefined;
  }
  if (chose("edit")) return (await editProposal(workspace, proposal, (paths) => openEditor(workspace, paths))).id;
  if (chose("verify")) await verify(workspace, id, options, agrees);
  return id;
}

async function verify(
  workspace: Workspace,
  id: string,
  { with: who, budget, signal }: LearnOptions,
  agrees: Agrees,
): Promise<void> {
  const planned = await verifyOnRequest(workspace, id, { with: who, budget, signal });
  if (planned.estimate.tokens === 0) return print(planned.proposal.reason);
  if (!(await agrees(planned.estimate))) return;
  const { proposal } = await verifyOnRequest(workspace, id, { with: who, budget, signal, yes: true });
  print(`${proposal.reason} It has cost ${describeCost(proposal.tokens ?? 0, workspace.settings)}.`);
}

function openEditor({ variables }: Workspace, paths: readonly string[]): void {
  const isWindows = process.platform === "win32";
  const editor = variables.VISUAL || variables.EDITOR || (isWindows ? "notepad" : "vi");
  for (const path of paths) {
    // The setting may hold options, so it takes a shell. The path goes in a variable, where it stays text.
    const line = `${editor} ${isWindows ? '"%EDITED%"' : '"$EDITED"'}`;
    const { status } = spawnSync(line, { shell: true, stdio: "inherit", env: { ...variables, EDITED: path } });
    if (status !== 0)
      throw new RepertoireError("failed", `${editor} did not edit ${basename(path)}. Set EDITOR to your editor.`);
  }
}
