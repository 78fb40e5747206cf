import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { failed, textOf } from "../../base/errors.js";
import { mapText } from "../../base/messages/message.js";
import { redactWithin } from "../../base/redact.js";
import { inScratch } from "../../base/scratch.js";
import { copySkillTo, type SkillFile } from "../../library/skill-files.js";
import { readVersion } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Evaluator } from "../evaluators/evaluator.js";
import { messages } from "./messages.js";
import type { TrialResult, TrialRunner } from "./trial.js";

const VERSIONS_CACHED = 8;
const ERROR_LIMIT = 400;

/** Runs each trial here, on a scratch copy that nothing else sees. */
export function localRunner(workspace: Workspace, evaluator: Evaluator): TrialRunner {
  const cached = new Map<string, readonly SkillFile[]>();
  async function filesOf(version: string): Promise<readonly SkillFile[]> {
    const files = cached.get(version) ?? (await readVersion(await workspace.store(), version));
    if (cached.size > VERSIONS_CACHED) cached.clear();
    cached.set(version, files);
    return files;
  }

  return {
    ...evaluator,
    async run({ skill, version, suite, task }, stop) {
      const [files, suiteFiles] = [version ? await filesOf(version) : undefined, await filesOf(suite)];
      return inScratch(async (folder): Promise<TrialResult> => {
        const workDir = join(folder, "work");
        const skillDir = files ? copySkillTo(join(folder, "skills"), skill, files) : null;
        mkdirSync(workDir);
        try {
          const graded = await withinLimit(workspace.settings.trialTimeoutSeconds, stop, (signal) =>
            evaluator.grade({ task, skillDir, workDir, signal }, suiteFiles),
          );
          return { ...graded, error: null };
        } catch (error) {
          stop?.throwIfAborted();
          return { score: null, error: mapText(textOf(error), (text) => redactWithin(text, ERROR_LIMIT)) };
        }
      });
    },
  };
}

/** Ends at the limit even if `work` ignores its signal. */
async function withinLimit<Result>(
  seconds: number,
  stop: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  stop?.throwIfAborted();
  const limit = new AbortController();
  const late = (): void => limit.abort(failed(messages.timedOut({ limit: seconds })));
  const timer = setTimeout(late, seconds * 1_000);
  const signal = stop ? AbortSignal.any([stop, limit.signal]) : limit.signal;
  let quit = (): void => undefined;
  try {
    return await new Promise<Result>((resolve, reject) => {
      quit = () => reject(signal.reason);
      signal.addEventListener("abort", quit);
      work(signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", quit);
  }
}
