import { messageOf } from "../../base/errors.js";
import { packagePath } from "../../base/package-files.js";
import { figure } from "../../base/text.js";
import type { HostName } from "../../hosts/registry.js";
import { checkHosts, type HostCheck } from "../../install/check-hosts.js";
import { type HostChanges, type InstallReport, install, uninstall } from "../../install/install.js";
import { readInstallations } from "../../install/install-record.js";
import { modelStatus, pullEmbeddingModel } from "../../models/embedding-model.js";
import type { Workspace } from "../../workspace/workspace.js";
import { stopWarmProcesses } from "../hook/warm/start.js";
import { isYes, print, printJson, prompt, warn } from "./terminal.js";

interface Options {
  readonly hosts?: readonly HostName[];
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
  readonly shrink?: boolean | readonly HostName[];
  readonly model?: boolean;
}

export async function runInstall(workspace: Workspace, options: Options): Promise<void> {
  const hosts = options.hosts?.slice();
  const say = options.json ? (): void => undefined : print;
  if (/[\\/]_npx[\\/]/.test(packagePath())) {
    warn("This copy lies in npx's cache, and the hooks stop when that is cleared. Install the package to keep them.");
  }
  const offers = (await install(workspace, { hosts, dryRun: true })).hosts.filter(({ shrink }) => shrink);
  const byKeywords = !modelStatus(workspace).ready && !options.model;
  const shrink: HostName[] = [];
  for (const offer of offers) {
    if (options.shrink || (await ask(`${describeOffer(offer, byKeywords)}\nShrink it?`, options)))
      shrink.push(offer.host);
  }
  const plan = await install(workspace, { hosts, shrink, dryRun: true });
  say(describeChanges(plan));
  for (const offer of offers) {
    if (!isInteractive(options)) say(describeOffer(offer, byKeywords, options.shrink ? "" : " --shrink does that."));
  }
  if (!(await confirmPlan(plan, options))) return finish(plan, options);

  const report = await install(workspace, { hosts, shrink });
  const done = report.hosts.filter(({ problem }) => !problem);
  const checks = await offerModel(workspace, options, say);
  // Embedding a large library takes minutes, so a request leaves that to the background where `index` would wait.
  await (modelStatus(workspace).ready
    ? workspace.router.route("first request", { rerank: false })
    : workspace.router.index());
  const names = done.map(({ host }) => host);
  checks.push(...(await checkHosts(workspace, names)));
  for (const { ok, part, detail } of checks) say(`${ok ? "ok    " : "FAILED"}  ${part}: ${detail}`);
  for (const { title, changes, nextStep } of done) if (changes.length > 0) say(`${title}: ${nextStep}`);
  finish({ ...report, checks }, options);
}

export async function runUninstall(workspace: Workspace, options: Options): Promise<void> {
  const hosts = options.hosts?.slice();
  const plan = await uninstall(workspace, { hosts, dryRun: true });
  const affected = plan.hosts.filter(({ changes }) => changes.length > 0);
  if (!options.json) print(describeChanges({ ...plan, hosts: affected }) || "There is nothing to take out.");
  if (!(await confirmPlan(plan, options))) return finish(plan, options);
  const report = await uninstall(workspace, { hosts });
  if (Object.keys(readInstallations(workspace.home)).length === 0) stopWarmProcesses(workspace.home);
  if (!options.json && affected.length > 0)
    print(`Your skills are untouched, and the records stay in ${workspace.home}.`);
  finish(report, options);
}

function finish(report: InstallReport & { checks?: readonly HostCheck[] }, { json }: Options): void {
  for (const { title, problem } of report.hosts) if (problem) warn(`error: ${title} was not changed: ${problem}`);
  if (report.hosts.some(({ problem }) => problem) || report.checks?.some(({ ok }) => !ok)) process.exitCode = 1;
  if (json) printJson(report);
}

function describeChanges({ hosts }: InstallReport): string {
  const parts = hosts.flatMap(({ title, changes, problem }) => {
    if (changes.length === 0) return problem ? [] : [`${title} is set up already.`];
    return changes.map(({ action, path, diff }) => `${title}: ${action} ${path}\n${diff}\n`);
  });
  return parts.join("\n");
}

function describeOffer({ title, shrink }: HostChanges, byKeywords: boolean, how = ""): string {
  const tokens = figure(shrink!.tokensSaved);
  const caution = byKeywords ? " Fetch the embedding model with it: keywords alone miss many requests." : "";
  return `Shrinking ${title}'s own skill listing saves about ${tokens} tokens a model call. ${shrink!.effect}${how}${caution}`;
}

async function confirmPlan({ hosts }: InstallReport, options: Options): Promise<boolean> {
  if (options.dryRun) return false;
  if (options.yes || hosts.every(({ changes }) => changes.length === 0)) return true;
  if (await ask("Make these changes?", options)) return true;
  warn(`Nothing was changed.${isInteractive(options) ? "" : " Add --yes to make these changes."}`);
  process.exitCode = 1;
  return false;
}

/** `--yes` is consent to the changes that were shown, and not to a download. */
async function offerModel(workspace: Workspace, options: Options, say: (text: string) => void): Promise<HostCheck[]> {
  const { kind, name, ready, downloadMegabytes } = modelStatus(workspace);
  if (kind !== "hub" || ready) return [];
  const size = downloadMegabytes ? `, ${downloadMegabytes} MB` : "";
  const offer = `The embedding model (${name}${size}) lets routing follow paraphrases and other languages.`;
  if (!options.model && !(await ask(`${offer}\nFetch it?`, options))) {
    say(`${isInteractive(options) ? "" : `${offer} `}\`repertoire model pull\` fetches it at any time.`);
    return [];
  }
  const part = "Embedding model";
  return pullEmbeddingModel(workspace).then(
    () => [{ part, ok: true, detail: `${name} is ready` }],
    (error: unknown) => [{ part, ok: false, detail: `${messageOf(error)} Routing goes by keywords meanwhile.` }],
  );
}

const isInteractive = ({ yes, dryRun, json }: Options): boolean => !yes && !dryRun && !json && process.stdin.isTTY;

/** False if there is no terminal to ask on. */
async function ask(question: string, options: Options): Promise<boolean> {
  return isInteractive(options) && isYes(await prompt(`${question} [y/N] `));
}
