import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isRecord } from "../../base/json.js";
import type { Environment } from "../../base/settings/environment.js";
import { type Fields, fieldsOf, stringOf, stringsOf, totalOf } from "../fields.js";
import type { Host, Plugin } from "../host.js";
import type { HostFiles } from "../host-files.js";

/** The reply that it writes after the summary of each compression. */
export const AFTER_SUMMARY = "Got it. Thanks for the additional context!";
/** A command's exit code is told only in the text for the model. */
export const COMMAND_FAILED = /^Exit Code: [1-9]/m;
/** Its statistics count a refused call as a failed one. A tool that a policy forbids is not found. */
const REFUSAL = /^Error executing tool (\S+): Tool .*(?:not found|denied by policy|requires user confirmation)/gm;
const ON_ESCAPES =
  "Above, &lt; and &gt; stand for the less-than and greater-than signs, which a command needs as such.";

const folder = ({ userHome, variables }: Pick<Environment, "userHome" | "variables">): string =>
  resolve(variables.GEMINI_CLI_HOME || userHome, ".gemini");

export const gemini = {
  name: "gemini",
  title: "Gemini CLI",
  folder,
  projectFolder: ".gemini",
  variables: ["GEMINI_CLI_HOME"],
  readsSharedFolder: true,
  setUpFiles: [".gemini"],
  plugins: extensions,
  switchedOff: (environment, files) => skillSettings(environment, files).flatMap(({ disabled }) => stringsOf(disabled)),
  skipsSubfolders: true,
  skillTool: {
    name: "activate_skill",
    inputs: ["name"],
    nameOf: ({ name }) => name.replace(/.*:/, ""),
    isOff: (environment, files) => Object.assign({}, ...skillSettings(environment, files)).enabled === false,
  },
  listing: {},
  // No `invocation`: it expands a typed skill before any hook runs.
  hooks: {
    events: {
      SessionStart: "start",
      BeforeAgent: "prompt",
      BeforeTool: "before-tool",
      AfterTool: "after-tool",
      PreCompress: "compacting",
      AfterAgent: "stop",
      SessionEnd: "end",
    },
    // Not at the start: on resuming, it drops a message that opens with a hook's text, and the first prompt with it.
    addsContextOn: ["prompt", "after-tool"],
    cap: { limit: Number.POSITIVE_INFINITY, measure: (text) => text.length },
    // It escapes angle brackets, which spoils a command. The mark of a quotation and an arrow can bear that.
    garbles: /<|(?<!^[ >]*| -)>/m,
    compactionSign: `"text":"${AFTER_SUMMARY}"`,
    read({ tool_response: response }, { tool }) {
      if (!isRecord(response)) return {};
      const failed = tool.failed || COMMAND_FAILED.test(stringOf(response.llmContent).slice(-300));
      return { tool: { ...tool, result: response.error ?? response.llmContent, failed } };
    },
    write({ denial, context = "", message }, { name }) {
      if (denial) return { decision: "deny", reason: denial };
      if (!/[<>]/.test(context)) return undefined;
      const additionalContext = `${context}\n\n${ON_ESCAPES}`;
      return { systemMessage: message, hookSpecificOutput: { hookEventName: name, additionalContext } };
    },
  },
  transcripts: {
    folders(environment, files) {
      const projects = join(folder(environment), "tmp");
      return files.namesIn(projects).map((name) => join(projects, name, "chats"));
    },
    format: () => import("./transcript.js"),
  },
  headless: {
    // No `sandbox`: its own can hide no folder, and gives the network to commands that the user once allowed it.
    arguments: () => ["--output-format", "json", "--skip-trust", "--extensions", "none"],
    withoutTools(scratch) {
      const policy = join(scratch, "no-tools.toml");
      writeFileSync(policy, '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n');
      return ["--policy", policy];
    },
    read(stdout, stderr) {
      const { response, error, stats } = JSON.parse(stdout);
      const usage = Object.values(fieldsOf(stats?.models)).map((model) => fieldsOf(model).tokens);
      const refused = [...stderr.matchAll(REFUSAL)].map(([, tool]) => tool!);
      return { text: response, error: error?.message, tokens: totalOf(usage, ["total"]), refused };
    },
  },
} as const satisfies Host;

/** The user's, then the project's. */
function skillSettings(environment: Environment, files: HostFiles): Fields[] {
  const tops = [folder(environment), join(environment.project, ".gemini")];
  return tops.map((top) => fieldsOf(files.read(join(top, "settings.json"), /"skills"/).skills));
}

function extensions(environment: Environment, files: HostFiles): Plugin[] {
  const installed = join(folder(environment), "extensions");
  return files.namesIn(installed).flatMap((entry) => {
    const { type, source } = files.read(join(installed, entry, ".gemini-extension-install.json"), /"link"/);
    const top = resolve(installed, type === "link" && typeof source === "string" ? source : entry);
    const { name } = files.read(join(top, "gemini-extension.json"));
    if (typeof name !== "string") return [];
    const rules = stringsOf(fieldsOf(files.read(join(installed, "extension-enablement.json"))[name]).overrides);
    return isDisabledIn(environment.cwd, rules) ? [] : [{ path: join(top, "skills"), plugin: name }];
  });
}

/** A rule is `/folder/`, with `*` after it for all below and `!` before it to disable. The last that matches wins. */
function isDisabledIn(cwd: string, rules: readonly string[]): boolean {
  const here = `/${cwd}/`.replace(/[\\/]+/g, "/");
  const ruling = rules.findLast((rule) => {
    const path = rule.replace(/^!/, "");
    return path.endsWith("*") ? here.startsWith(path.slice(0, -1)) : here === path;
  });
  return ruling?.startsWith("!") ?? false;
}
