import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { JsonText } from "../../../src/base/json-text.js";
import { findTasks } from "../../../src/records/tasks.js";
import { hookSkills } from "../../support/hooks.js";
import { workspaceOn } from "../../support/scratch.js";
import { newUser, realHosts } from "./real-hosts.js";

const activations = {
  claude: () => ({ name: "Skill", input: { skill: "pdf-merge" } }),
  codex: (skills) => realHosts.codex.shell(`cat ${skills}/pdf-merge/SKILL.md`),
  gemini: () => ({ name: "activate_skill", input: { name: "pdf-merge" } }),
};

const compactions = {
  claude: (me) => me.say("/compact", { resume: true }).then(() => []),
  codex: async () => ["-c", "model_auto_compact_token_limit=500"],
  async gemini(me) {
    const path = join(me.user, ".gemini", "settings.json");
    const settings = new JsonText(readFileSync(path, "utf8"), path);
    settings.set(["model", "compressionThreshold"], 0.0001);
    writeFileSync(path, settings.text);
    return [];
  },
};

it.each(Object.keys(realHosts))("imports what %s wrote with no hook installed, across a compaction", async (host) => {
  const me = await newUser(host, hookSkills);
  const skills = join(me.user, realHosts[host].skills);
  me.replies.push({ calls: [activations[host](skills)] }, { calls: [realHosts[host].shell("ls missing-file")] });
  me.replies.push("Long talk. ".repeat(3_000));
  await me.say("join these");
  await me.say("No, keep the bookmarks", { resume: true });
  await me.repertoire("import");
  await me.say("谢谢", { resume: true, before: await compactions[host](me) });
  await me.repertoire("import");

  const tasks = (await findTasks(await workspaceOn(skills, { home: me.home }).store())).reverse();
  expect(tasks.map(({ task, outcome }) => [task, outcome])).toEqual([
    ["join these", "failure"],
    ["No, keep the bookmarks", "success"],
    ["谢谢", "unknown"],
  ]);
  expect(tasks[0].skills).toMatchObject([{ skill: "pdf-merge" }]);
  expect(tasks[0].actions.map(({ failed }) => failed)).toEqual([undefined, true]);
});
