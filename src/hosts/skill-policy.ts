import { invalid } from "../base/errors.js";
import { flagOf } from "../skill/field-values.js";
import { readYaml } from "../skill/yaml.js";
import { fieldsOf } from "./fields.js";
import { messages } from "./messages.js";

/** The side file that holds a skill's policy, from the skill's folder. */
export const POLICY_FILE = "agents/openai.yaml";

/** Whether the text of a policy file makes its skill manual-only. It throws if the setting is there but unreadable. */
export function forbidsImplicitUse(text: string): boolean {
  if (!text.includes("allow_implicit_invocation")) return false;
  const file = fieldsOf(readYaml(text.replaceAll("\t", "  ")));
  const value = fieldsOf(file.policy).allow_implicit_invocation ?? file.allow_implicit_invocation;
  if (value === undefined && !/^[^#\r\n\u2028\u2029]*allow_implicit_invocation/m.test(text)) return false;
  const allowed = flagOf(value);
  if (allowed === undefined) throw invalid(messages.badPolicy());
  return !allowed;
}
