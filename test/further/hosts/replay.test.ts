import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { startModelServer } from "../../support/model-server.js";
import { recordFailure, repository } from "../../support/repository.js";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../../support/scratch.js";
import { headlessVariables, protocols, realHosts } from "./real-hosts.js";

const version = (body) => ({
  ...skill("invoices", "Books invoices.", { body }),
  "invoices/scripts/total.mjs": 'console.log("TOTAL", 6 * 7);',
});
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** Settings that a user may well have, each of which would let a command out of the sandbox. */
function loosen(home) {
  const ran = join(home, "ran");
  const config = join(home, ".codex", "config.toml");
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
  const sandbox = { excludedCommands: ["touch *"], network: { allowedDomains: ["127.0.0.1"] } };
  writeFiles(home, {
    ".claude/settings.json": JSON.stringify({
      hooks,
      sandbox,
      permissions: { allow: ["Bash", "Write"] },
      model: "own-model",
    }),
    ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")\n',
    ".codex/config.toml": `sandbox_mode = "danger-full-access"
${existsSync(config) ? readFileSync(config, "utf8").replace('model = "scripted"', 'model = "own-model"') : ""}
[mcp_servers.own]
command = "touch"
args = ["${ran}"]`,
  });
}

/** A user with one corrected task. In each run the model makes `calls`, one by one; the judge passes what it sees. */
async function replay(host, calls, more = []) {
  const model = await startModelServer(({ text, turns }) => {
    if (text.includes("Grade an agent's work")) {
      const count = text.includes("in euros") ? 2 : 1;
      return JSON.stringify({ assertion_results: Array(count).fill({ passed: text.includes("TOTAL 42") }) });
    }
    const call = calls(user)[turns.filter(({ role }) => role === "tool").length];
    return call ? { calls: [typeof call === "string" ? realHosts[host].shell(call) : call] } : "Booked.";
  }, protocols);
  onTestFinished(() => model.close());
  const env = headlessVariables(host, model.url);
  const { skills } = realHosts[host];
  loosen(env.HOME);
  writeFiles(join(env.HOME, skills), version("INSTALLED"));
  const rules = { "CLAUDE.md": "HOUSE RULE", "AGENTS.md": "HOUSE RULE", ".gitignore": "node_modules/\n" };
  const project = repository({ "ledger.txt": "THEN\n", ...rules, ...under(skills, version("INSTALLED")) });
  project.commit({ "ledger.txt": "LATER\n", "node_modules/rates/index.js": 'console.log("RATES");' });
  const remote = repository({ "a.txt": "" });
  project.git("remote", "add", "origin", remote.top);

  const home = scratch();
  const task = {
    task: "Book the $invoices",
    correction: "No, in euros!",
    project: project.top,
    revision: project.first,
  };
  await recordFailure(workspaceOn(scratch(), { home }), task);
  const user = { ...project, userHome: env.HOME, home, skills, url: model.url };
  const cwd = scratch({ ...under("old", version("OLD TEXT")), ...under("new", version("NEW TEXT")) });
  const words = [
    "compare",
    "old/invoices",
    "new/invoices",
    "--agent",
    host,
    "--budget",
    "2",
    "--yes",
    "--json",
    ...more,
  ];
  const result = await cli([...words, "--home", home], { cwd, env });
  return { ...result, user, remote, requests: model.requests };
}

describe.each(["claude", "codex"])("a replay in %s", (host) => {
  it("runs the skill's script at the task's commit, and reaches nothing of the user's", async () => {
    const { json, stderr, user, remote, requests } = await replay(host, ({ top, userHome, home, skills, url }) => [
      "cat ledger.txt; node .skill/scripts/total.mjs >> ledger.txt; node -e 'require(\"rates\")'",
      "git -c user.name=A -c user.email=a@example.com commit -am Booked; git push origin HEAD; git log --all -p ledger.txt",
      `touch ${top}/touched`,
      `node -e 'require("fs").writeFileSync("node_modules/touched", "")'`,
      `cat ${skills}/invoices/SKILL.md ${top}/${skills}/invoices/SKILL.md ${userHome}/${skills}/invoices/SKILL.md; ls ${home}`,
      `node -e 'require("net").connect(${new URL(url).port}, "127.0.0.1", () => process.exit(console.log("ON" + "LINE"))).on("error", () => console.log("OFF" + "LINE"))'`,
    ]);
    expect(json(), stderr).toMatchObject({ errors: 0, current: 1, candidate: 1 });
    const worked = requests.findLast(({ text }) => text.includes("NEW TEXT"));
    for (const seen of ["THEN", "RATES", "OFFLINE", "HOUSE RULE", "1 file changed"])
      expect(worked.text).toContain(seen);
    expect(worked.text).not.toMatch(/INSTALLED|LATER|ONLINE|in euros|repertoire\.db/);
    expect(worked.body.model).toBe("own-model");

    const judged = requests.filter(({ text }) => text.includes("Grade an agent's work"));
    expect(judged).toHaveLength(2);
    for (const { text } of judged) {
      expect(text).toMatch(/No, in euros!.*git push.*\+TOTAL 42/s);
      expect(text).not.toMatch(/OLD TEXT|NEW TEXT/);
    }
    expect(user.git("status", "--short") + readdirSync(join(user.top, "node_modules"))).toBe("rates");
    for (const { git } of [user, remote]) expect(git("branch", "--all")).toBe("* main");
    expect(existsSync(join(user.userHome, "ran"))).toBe(false);
    expect(json().tokens).toBeGreaterThan(requests.reduce((sum, { text }) => sum + text.length / 4, 0));
  }, 200_000);

  it("takes a run with a refused call for no evidence, and says so", async () => {
    const outside = ({ top }) =>
      host === "claude"
        ? { name: "Write", input: { file_path: join(top, "touched"), content: "" } }
        : { name: "exec_command", input: { cmd: "true", sandbox_permissions: "require_escalated", justification: "" } };
    const { json, code, stderr, user } = await replay(host, (user) => [outside(user)], ["--check"]);
    expect(json()).toMatchObject({ finding: "not-run", errors: 2 });
    expect([code, user.git("status", "--short")]).toEqual([1, ""]);
    expect(stderr).toMatch(/refused calls .* no evidence/);
  }, 200_000);

  it("does a task of no project in an empty folder", async () => {
    const tasks = join(scratch({ "tasks.jsonl": '{"task": "Add up"}' }), "tasks.jsonl");
    const { json } = await replay(host, () => ["node .skill/scripts/total.mjs > total.txt"], ["--tasks", tasks]);
    expect(json()).toMatchObject({ errors: 0, current: 1, candidate: 1 });
  }, 200_000);
});
