import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { estimateTokens } from "../../src/base/tokens.js";
import { hookSkills, inFolder, neverSure, userSession } from "../support/hooks.js";
import { skill } from "../support/scratch.js";

const DESCRIPTION = "It waters every orchid there. ".repeat(5).trim();
const names = (length) => Array.from({ length }, (_, index) => `greenhouse-${index}`);
const library = (length) => Object.assign({}, ...names(length).map((name) => skill(name, DESCRIPTION)));
const listingOf = (listed) => ["Skills:", ...listed.map((name) => `- ${name}: ${DESCRIPTION}`)].join("\n");

/** A session in which the plugin's module speaks, of a user who chose to replace the listing. */
function withModule(files, installation = { replaced: { tokensSaved: 1 } }) {
  const session = userSession("claude", files, neverSure);
  writeFileSync(join(session.home, "installed.json"), JSON.stringify({ hosts: { claude: installation } }));
  const ask = (event, fields) => session.contextOf(event, { repertoire_module: true, ...fields });
  return { ...session, ask, replace: (listing) => ask("SkillListing", { listing }) };
}

it("puts no more in place of a long listing than of a shorter one, and logs the saving", async () => {
  const session = withModule(inFolder(".claude/skills", library(400)));
  await session.ask("UserPromptSubmit", { prompt: "hello" });
  const listings = [listingOf(names(150)), listingOf(names(400))];
  const [short, long] = [await session.replace(listings[0]), await session.replace(listings[1])].map(estimateTokens);
  expect(Math.abs(long - short)).toBeLessThan(20);
  expect(long).toBeLessThan(600);
  const { tokensSpared } = (await session.run(["stats", "--json"])).json();
  expect(tokensSpared).toBe(estimateTokens(listings[0]) + estimateTokens(listings[1]) - short - long);
});

it("keeps a line for what routing would not offer under that name", async () => {
  const session = withModule({
    ...inFolder(".claude/skills", { ...library(60), ...skill("off", "Switched off elsewhere.") }),
    ...inFolder(".agents/skills", skill("init", "Not the host's own.")),
    ".gemini/settings.json": '{"skills": {"disabled": ["off"]}}',
  });
  const kept = "- off: Switched off elsewhere\n- server:greenhouse-1\n- init: The host's own.";
  const text = await session.replace(`${listingOf(names(60))}\n${kept}\n${DESCRIPTION}\n\nA closing remark.`);
  expect(text).toContain(`Skills:\n\nA closing remark.\n${kept} It waters`);
  expect(text).not.toContain(DESCRIPTION);
});

it("leaves a short listing alone, and any that the user did not ask to replace", async () => {
  const files = inFolder(".claude/skills", library(60));
  expect(await withModule(files).replace(listingOf(names(8)))).toBe("");
  expect(await withModule(files, {}).replace(listingOf(names(60)))).toBe("");
});

it("answers a search with offers, and a name with its skill, unless that is manual-only", async () => {
  const manual = skill("wipe", "Erases the database.", { "disable-model-invocation": true, body: "WIPE-BODY" });
  const { ask } = withModule(inFolder(".claude/skills", { ...hookSkills, ...manual }));
  const search = (prompt, agent_id) => ask("SkillSearch", { prompt, agent_id });
  expect(await search("join PDF files")).toContain("loads one by name:\n- pdf-merge: Merges");
  expect(await search("pdf-merge")).toContain("PDF-BODY");
  expect(await search("pdf-merge")).toContain("already holds pdf-merge");
  expect(await search("pdf-merge", "subagent")).toContain("PDF-BODY");
  for (const prompt of ["wipe", "use the wipe skill", ""]) expect(await search(prompt)).not.toMatch(/wipe/i);
});

it("tells Codex how to search while its listing is off: at the start, after a compaction, and in a subagent", async () => {
  const session = userSession("codex", {
    ...inFolder(".agents/skills", hookSkills),
    ...inFolder(".codex/skills/.system", { ...skill("imagegen", "Draws."), ...skill("manual", "Waits.") }),
    ".codex/skills/.system/manual/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false",
    ".codex/config.toml": "[skills]\ninclude_instructions = false",
  });
  const start = (source) => session.contextOf("SessionStart", { source });
  const subagent = () => session.contextOf("SubagentStart", { agent_id: "a" });
  for (const text of [await start("startup"), await start("compact"), await subagent()]) {
    expect(text).toMatch(/find_skills.*\.system: imagegen\n.*skills: .*pdf-merge/s);
  }
  expect(await start("resume")).toBe("");

  const config = join(session.user, ".codex/config.toml");
  writeFileSync(config, readFileSync(config, "utf8").replace("false", "true"));
  expect((await start("startup")) + (await subagent())).not.toContain("find_skills");
});
