export { type Library, type LibraryOptions, openLibrary } from "./api/open-library.js";
export type { Context } from "./context/compile-context.js";
export type { ListedSkill, Listing } from "./operations/routing/list-skills.js";
export type { ContextOptions, RequestOptions } from "./operations/routing/route-request.js";
export type { AgentState, Candidate, Explanation, Routing, SkillReference } from "./route/routing.js";
export type { Settings } from "./settings/settings.js";
export type { Diagnostic } from "./skill/skill.js";
export { type ErrorKind, RepertoireError } from "./support/errors.js";
