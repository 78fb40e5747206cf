import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readSkill } from "../../src/library/read-skill.js";
import { renderSkill } from "../../src/load/context/render-skill.js";
import { readReference } from "../../src/run/references.js";
import { inFolder, neverSure, userSession } from "../support/hooks.js";
import { scratch, skill, workspaceOn } from "../support/scratch.js";

const COMMAND = `\${CLAUDE_PLUGIN_ROOT}/bin/lint \${CLAUDE_PROJECT_DIR}/src`;
const lint = skill("lint", "Lints the sources.", { triggers: ["tidy up"], body: `## Workflow\n\n1. Run ${COMMAND}.` });
const PLUGIN = ".codex/plugins/cache/shop/tools/1.0.0";
const plugin = {
  ".codex/config.toml": '[plugins."tools@shop"]\nenabled = true',
  [`${PLUGIN}/.codex-plugin/plugin.json`]: "{}",
  ...inFolder(`${PLUGIN}/skills/quality`, lint),
};

it("fills in a plugin's and the project's folder in a pasted skill, a context and a run", async () => {
  const session = userSession("codex", plugin);
  const filled = `${join(session.user, PLUGIN)}/bin/lint ${realpathSync(session.cwd)}/src`;
  expect(await session.prompt("use the lint skill")).toContain(filled);
  expect((await session.run(["context", "use the lint skill"])).stdout).toContain(filled);
  expect((await session.run(["run", "start", "lint"])).stdout).toContain(filled);
});

it("says what they stand for where the model is to read the file", async () => {
  const long = skill("lint", "Lints the sources.", { body: `${COMMAND}\n`.repeat(500) });
  const session = userSession("codex", inFolder(".agents/skills", long), neverSure);
  expect(await session.prompt("use the lint skill")).toContain(
    `SKILL.md; \${CLAUDE_PLUGIN_ROOT} is ${join(session.user, ".agents")}; \${CLAUDE_PROJECT_DIR} is `,
  );
});

it("fills them in a SKILL.md that is read in pages, and gives a server's caller no folder of the server's", async () => {
  const top = scratch(inFolder("skills", lint));
  const workspace = workspaceOn(join(top, "skills"));
  const { text } = await readReference(workspace, { skill: "lint", path: "SKILL.md" });
  expect(text).toContain(`${top}/bin/lint ${workspace.project}/src`);
  const served = readSkill((await workspace.catalog.current()).get("lint"));
  expect(renderSkill(served, { ...workspace, token: {} })).toContain("/bin/lint ./src");
});
