import type { CreatedSkill, SkillDraft } from "../operations/authoring/create-skill.js";
import type { Checkup, DoctorOptions } from "../operations/authoring/doctor/doctor.js";
import type { EvalOptions, Evaluation } from "../operations/authoring/eval/evaluate-routing.js";
import type { SkillDetails } from "../operations/authoring/show-skill.js";
import type { Workspace } from "../workspace/workspace.js";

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
  const load = async () => ({
    ...(await import("../operations/operation.js")),
    ...(await import("../operations/authoring/operations.js")),
  });
  return {
    show: (skill) => load().then(({ perform, show }) => perform(workspace, show, { skill })),
    create: (draft) => load().then(({ perform, create }) => perform(workspace, create, draft)),
    doctor: (options = {}) => load().then(({ perform, doctor }) => perform(workspace, doctor, options)),
    eval: (options = {}) => load().then(({ perform, evaluate }) => perform(workspace, evaluate, options)),
  };
}
