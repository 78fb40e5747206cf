import type { SkillProfile } from "../../../library/catalog.js";
import { currentStep, type PlannedStep, type Run } from "../../../run/run.js";
import { isAboutRuns, ownRuns } from "./runs.js";
import type { HookContext } from "./session.js";

/** Why the call must wait, if a run in this session is of a skill that asks for its tools to be gated. */
export async function denialFor(hook: HookContext): Promise<string | undefined> {
  const { workspace, event } = hook;
  if (isAboutRuns(event.tool)) return undefined;
  for (const run of await ownRuns(hook)) {
    const step = laterStepFor(run, event.tool.name);
    const profile = step && (await workspace.catalog.current()).find(run.skill);
    if (!step || !profile || !(await asksForGate(profile))) continue;
    return (
      `${event.tool.name} belongs to step ${step.number} of the skill ${run.name}, and run ${run.id} is at step ${run.step}. ` +
      `It opens once the steps before are recorded, with advance_run or \`repertoire run advance ${run.id} --step ${run.step}\`, or the run is finished.`
    );
  }
  return undefined;
}

/** Tools that no step names stay open, and so do all during a step that names none. */
function laterStepFor(run: Run, called: string): PlannedStep | undefined {
  if (!currentStep(run)?.tools.length) return undefined;
  const name = called.toLowerCase();
  const isCalled = (tool: string): boolean =>
    name === tool.toLowerCase() || (name.startsWith("mcp_") && name.endsWith(`_${tool.toLowerCase()}`));
  const first = run.plan.steps.find(({ tools }) => tools.some(isCalled));
  return first && first.number > run.step ? first : undefined;
}

async function asksForGate(profile: SkillProfile): Promise<boolean> {
  const [{ readSkill }, { flagOf }] = await Promise.all([
    import("../../../library/read-skill.js"),
    import("../../../skill/field-values.js"),
  ]);
  const { frontmatter } = readSkill(profile);
  const nested = frontmatter.metadata as Readonly<Record<string, unknown>> | undefined;
  return flagOf(frontmatter["gate-tools"] ?? nested?.["gate-tools"]) === true;
}
