import { textOf } from "../../base/errors.js";
import { sentences } from "../../base/messages/catalogue.js";
import type { Text } from "../../base/messages/message.js";
import type { HostName } from "../../hosts/registry.js";
import { checkHosts, type HostCheck } from "../../install/check-hosts.js";
import { type HostChanges, type InstallReport, install, isInstalled, uninstall } from "../../install/install.js";
import { leftBehind } from "../../install/left-behind.js";
import { messages as models } from "../../models/embedding-messages.js";
import { modelStatus, pullEmbeddingModel } from "../../models/embedding-model.js";
import type { Workspace } from "../../workspace/workspace.js";
import { stopWarmProcesses } from "../hook/warm/start.js";
import { messages } from "./install-messages.js";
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
  const byKeywords = !modelStatus(workspace).ready && !options.model;
  const preview = await install(workspace, { hosts, dryRun: true });
  const offers = options.shrink === false ? [] : preview.hosts.filter(({ shrink }) => shrink);
  const chosen: HostName[] = [];
  for (const offer of offers) {
    const question = messages.askReplace({ offer: describeOffer(offer, byKeywords) });
    if (options.shrink || (await ask(question, options))) chosen.push(offer.host);
  }
  const shrink = options.shrink !== false && chosen;
  const plan = await install(workspace, { hosts, shrink, dryRun: true });
  tell(options, plan.hosts.flatMap(describeInstall));
  const how = !options.shrink && messages.shrinkFlag();
  if (!isInteractive(options))
    tell(
      options,
      offers.map((offer) => describeOffer(offer, byKeywords, how)),
    );
  if (!(await confirmPlan(plan, options))) return finish(plan, options);

  const report = await install(workspace, { hosts, shrink });
  const done = report.hosts.filter(({ problem }) => !problem);
  for (const { title, fallback } of done) if (fallback) warn(messages.fellBack({ host: title, problem: fallback }));
  const checks = await offerModel(workspace, options);
  // With a model, `index` would wait minutes for a large library, or fail without the runtime. A request does neither.
  const { ready, lacksRuntime } = modelStatus(workspace);
  await (ready || lacksRuntime ? workspace.router.route("first request", { rerank: false }) : workspace.router.index());
  const names = done.map(({ host }) => host);
  checks.push(...(await checkHosts(workspace, names)));
  tell(options, [
    ...checks.map(({ ok, part, detail }) => (ok ? messages.passed : messages.failed)({ part, detail })),
    ...done.filter(isChanged).map(({ title, nextStep }) => messages.nextStep({ host: title, step: nextStep })),
  ]);
  finish({ ...report, checks }, options);
}

export async function runUninstall(workspace: Workspace, options: Options): Promise<void> {
  const hosts = options.hosts?.slice();
  const plan = await uninstall(workspace, { hosts, dryRun: true });
  const isAffected = plan.hosts.some(isChanged);
  tell(options, isAffected ? plan.hosts.flatMap(describeChanges) : [messages.nothingToRemove()]);
  if (!(await confirmPlan(plan, options))) return finish(plan, options);
  const report = await uninstall(workspace, { hosts });
  if (isAffected) tell(options, [messages.removed()]);
  if (!isInstalled(workspace)) {
    stopWarmProcesses(workspace.home);
    tell(options, describeLeftBehind(workspace));
  }
  finish(report, options);
}

function describeLeftBehind(workspace: Workspace): Text[] {
  const { home, models: apart } = leftBehind(workspace);
  if (home.megabytes === 0 && !apart) return [];
  return [sentences(messages.homeStays(home), apart && messages.modelsStay(apart), messages.removeTheRest())];
}

function tell({ json }: Options, lines: readonly Text[]): void {
  if (!json) for (const line of lines) print(line);
}

function finish(report: InstallReport & { checks?: readonly HostCheck[] }, { json }: Options): void {
  for (const { title, problem } of report.hosts) if (problem) warn(messages.notChanged({ host: title, problem }));
  if (report.hosts.some(({ problem }) => problem) || report.checks?.some(({ ok }) => !ok)) process.exitCode = 1;
  if (json) printJson(report);
}

const isChanged = (host: HostChanges): boolean => describeChanges(host).length > 0;

function describeChanges({ title: host, commands, changes, listing }: HostChanges): Text[] {
  return [
    ...commands.map((command) => messages.run({ host, command })),
    ...changes.map(({ action, path, diff }) => messages[action]({ host, path, diff })),
    ...(listing ? [messages[listing]({ host })] : []),
  ];
}

function describeInstall(changes: HostChanges): Text[] {
  const { title: host, commands, problem } = changes;
  if (!isChanged(changes)) return problem ? [] : [messages.setUpAlready({ host })];
  return [...(commands.length > 0 ? [messages.asPlugin({ host })] : []), ...describeChanges(changes)];
}

function describeOffer({ title, shrink }: HostChanges, byKeywords: boolean, how?: Text | false): Text {
  const saving = messages.saving({ host: title, tokens: shrink!.tokensSaved, effect: shrink!.effect });
  return sentences(saving, how, byKeywords && messages.needsModel());
}

async function confirmPlan({ hosts }: InstallReport, options: Options): Promise<boolean> {
  if (options.dryRun) return false;
  if (options.yes || !hosts.some(isChanged)) return true;
  if (await ask(messages.askChanges(), options)) return true;
  warn(sentences(messages.nothingChanged(), !isInteractive(options) && messages.yesFlag()));
  process.exitCode = 1;
  return false;
}

/** `--yes` is consent to the changes that were shown, and not to a download. */
async function offerModel(workspace: Workspace, options: Options): Promise<HostCheck[]> {
  const { kind, name, ready, lacksRuntime, downloadMegabytes: megabytes } = modelStatus(workspace);
  if (ready || (kind !== "hub" && !lacksRuntime)) return [];
  const offer = lacksRuntime
    ? models.noRuntime({ megabytes })
    : messages.model({ model: [name!, ...(megabytes ? [`${megabytes} MB`] : [])] });
  if (!options.model && !(await ask(messages.askModel({ offer }), options))) {
    tell(options, [sentences(!isInteractive(options) && offer, !lacksRuntime && messages.modelLater())]);
    return [];
  }
  const part = messages.modelPart();
  return pullEmbeddingModel(workspace).then(
    () => [{ part, ok: true, detail: messages.modelReady({ model: name }) }],
    (error: unknown) => [{ part, ok: false, detail: messages.modelFailed({ problem: textOf(error) }) }],
  );
}

const isInteractive = ({ yes, dryRun, json }: Options): boolean => !yes && !dryRun && !json && process.stdin.isTTY;

/** False if there is no terminal to ask on. */
async function ask(question: Text, options: Options): Promise<boolean> {
  return isInteractive(options) && isYes(await prompt(question));
}
