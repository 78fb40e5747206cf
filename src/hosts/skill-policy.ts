import { parse } from "yaml";

/** Where Codex keeps a skill's policy, from the skill's folder. */
export const POLICY_FILE = "agents/openai.yaml";

/** Whether the text of a policy file makes its skill manual-only. It throws if the text cannot be read. */
export function forbidsImplicitUse(text: string): boolean {
  return parse(text)?.policy?.allow_implicit_invocation === false;
}
