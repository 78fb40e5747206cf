import type { Checkup, DoctorOptions } from "../../doctor/doctor.js";
import type { EvalOptions, Evaluation } from "../../doctor/eval/evaluate-routing.js";
import type { CreatedSkill, SkillDraft } from "../../operations/authoring/create-skill.js";
import type { SkillDetails } from "../../operations/authoring/show-skill.js";
import { perform } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/authoring/operations.js")> =>
  import("../../operations/authoring/operations.js");

export interface AuthoringApi {
  /** A skill's fields, steps, files and text. */
  show(skill: string): Promise<SkillDetails>;
  /** Starts a skill in the first skills folder. It never writes over one. */
  create(draft: SkillDraft): Promise<CreatedSkill>;
  /** Checks the library, or some of its skills. */
  doctor(options?: DoctorOptions): Promise<Checkup>;
  /** Measures routing on labelled requests. It records nothing. */
  eval(options?: EvalOptions): Promise<Evaluation>;
}

export function authoringApi(workspace: Workspace): AuthoringApi {
  return {
    show: async (skill) => perform(workspace, (await operations()).show, { skill }),
    create: async (draft) => perform(workspace, (await operations()).create, draft),
    doctor: async (options = {}) => perform(workspace, (await operations()).doctor, options),
    eval: async (options = {}) => perform(workspace, (await operations()).evaluate, options),
  };
}
