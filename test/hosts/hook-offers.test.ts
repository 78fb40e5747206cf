import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hookSkills, hostSession, inFolder, neverSure, userSession } from "../support/hooks.js";
import { skill } from "../support/scratch.js";

const everywhere = (files) => ({ ...inFolder(".claude/skills", files), ...inFolder(".agents/skills", files) });
const debugging = skill(
  "systematic-debugging",
  "Use when debugging any bug, error, crash or failing test, to find the root cause before fixing it.",
);

describe("an offer", () => {
  it.each([
    ["claude", "the Skill tool loads one by name:\n- pdf-merge: Merges several PDF files into one"],
    ["gemini", "the activate_skill tool loads one by name:\n- pdf-merge: Merges several PDF files into one"],
  ])("is one line that names the way to load in %s, which is explained once", async (host, ending) => {
    const session = userSession(host, everywhere(hookSkills), neverSure);
    expect(await session.prompt("merge pdf files")).toBe(`Skills that may suit this request; ${ending}`);
    expect(await session.prompt("预测销量")).toBe(
      "Skills that may suit this request:\n- sales-forecast: 用时间序列模型预测销量",
    );
  });

  it.each([
    ["Codex", "codex", {}],
    ["a host that does not read the skill's folder", "claude", {}],
    ["a host whose skills are off", "gemini", { ".gemini/settings.json": '{"skills": {"enabled": false}}' }],
  ])("names the file for %s", async (_, host, files) => {
    const session = userSession(host, { ...inFolder(".agents/skills", hookSkills), ...files }, neverSure);
    const offer = await session.prompt("merge pdf files");
    expect(offer).toContain(`(${join(session.user, ".agents", "skills", "pdf-merge", "SKILL.md")})`);
    expect(offer).not.toMatch(/Skill tool|activate_skill|PDF-BODY/);
  });

  it("gives the name that the host knows, and the file of a skill that lies too deep for it", async () => {
    const files = {
      ".claude/skills/pdfs/SKILL.md": hookSkills["pdf-merge/SKILL.md"],
      ".claude/skills/sales/sales-forecast/SKILL.md": hookSkills["sales-forecast/SKILL.md"],
    };
    const session = userSession("claude", files, neverSure);
    expect(await session.prompt("merge pdf files")).toContain("\n- pdfs: ");
    expect(await session.prompt("预测销量")).toContain(join("sales", "sales-forecast", "SKILL.md"));
  });

  it("is recalled by name for a later prompt, and neither for the next nor when the user goes on", async () => {
    const session = userSession("claude", everywhere(hookSkills), neverSure);
    await session.prompt("merge pdf files");
    for (const prompt of ["merge pdf files by date", "继续", "go on", "go on"]) {
      expect(await session.prompt(prompt)).toBe("");
    }
    expect(await session.prompt("merge pdf files")).toBe(
      "Skills listed earlier that may suit this request: pdf-merge.",
    );
    await session.send("PostToolUse", { tool_name: "Skill", tool_input: { skill: "pdf-merge" } });
    await session.prompt("hello");
    expect(await session.prompt("merge pdf files")).toBe("");
  });

  it("comes back after a compaction, and is not pasted when the user goes on", async () => {
    const session = userSession("claude", everywhere(hookSkills), neverSure);
    const offer = await session.prompt("merge pdf files");
    expect(await session.contextOf("SessionStart", { source: "compact" })).toBe(offer);
    expect(await session.prompt("go on")).toBe("");
  });

  it("stands in for a sure skill that is too long, and the runner-up does not take its place", async () => {
    const long = skill("deck", "Builds slides.", { body: "Keep to the checklist. ".repeat(600) });
    const session = hostSession("claude", { files: { ...hookSkills, ...long } });
    const reply = await session.send("UserPromptSubmit", { prompt: "use the deck skill, then merge pdf files" });
    expect(reply.systemMessage).toBeUndefined();
    expect(reply.hookSpecificOutput.additionalContext).toMatch(/- deck: Builds slides \(the user asks for it/);
    expect(reply.hookSpecificOutput.additionalContext).not.toMatch(/checklist|PDF-BODY/);
  });
});

describe("standing offers", () => {
  const files = everywhere({ ...hookSkills, ...debugging });

  it("open a conversation, once, and come again after a compaction", async () => {
    const session = userSession("claude", files);
    const opening = await session.contextOf("SessionStart", { source: "startup" });
    expect(opening).toMatch(/often needs; the Skill tool[\s\S]*- systematic-debugging: When debugging any bug/);
    expect(await session.contextOf("SessionStart", { source: "resume" })).toBe("");
    expect(await session.contextOf("SessionStart", { source: "compact" })).toBe(opening);
  });

  it("take in a skill once using it is a habit", async () => {
    const session = userSession("claude", files);
    const openings = [];
    for (const task of ["merge the invoices", "merge the scans", "merge the slides"]) {
      await session.run(["record", "-", "--skill", "pdf-merge", "--success"], JSON.stringify({ task }));
      openings.push(await session.contextOf("SessionStart", { source: "startup", session_id: task }));
    }
    expect(openings.map((opening) => opening.includes("pdf-merge"))).toEqual([false, false, true]);
  });

  it("come with the first prompt in Gemini CLI, which would lose that prompt on resuming", async () => {
    const session = userSession("gemini", files);
    expect(await session.send("SessionStart", { source: "startup" })).toEqual({});
    expect(await session.prompt("hello")).toContain("systematic-debugging");
    expect(await session.prompt("hello")).toBe("");
  });

  it("come with the first offer if the host sent no start event", async () => {
    const session = userSession("claude", files, { sureConfidence: 1 });
    expect(await session.prompt("hello")).toBe("");
    expect(await session.prompt("merge pdf files")).toContain("systematic-debugging");
    expect(await session.prompt("预测销量")).not.toContain("systematic-debugging");
  });
});

describe("a skill that only its host can load", () => {
  const guarded = (fields) => skill("guard", "Blocks risky commands.", { body: "GUARD-BODY", ...fields });
  const forked = { context: "fork" };

  it("is offered even when the user names it, and is given with a warning where nothing can load it", async () => {
    const session = userSession("claude", everywhere(guarded({ body: "GUARD-BODY for $ARGUMENTS" })));
    const offer = await session.prompt("please /guard production");
    expect(offer).toContain("the Skill tool loads one by name:\n- guard: Blocks risky commands (the user asks for it)");
    expect(offer).not.toContain("GUARD-BODY");
    expect((await session.run(["context", "/guard"])).stdout).toMatch(/GUARD-BODY[\s\S]*It uses \$ARGUMENTS/);
  });

  it("is offered as a dependency and as a resident", async () => {
    const needing = skill("ship", "Ships it.", { dependencies: ["guard"], body: "SHIP-BODY" });
    const pasted = await userSession("claude", everywhere({ ...guarded(forked), ...needing })).prompt("run /ship");
    const start = await userSession("claude", everywhere(guarded({ ...forked, resident: true }))).contextOf(
      "SessionStart",
    );
    expect(pasted).toMatch(/SHIP-BODY[\s\S]*- guard: .*\(needed by ship\)/);
    expect(start).toMatch(/- guard: .*\(applies to every request\)/);
    expect(pasted + start).not.toContain("GUARD-BODY");
  });

  it("is left to the user if the host's tool refuses it", async () => {
    const session = userSession("claude", everywhere(guarded({ ...forked, "disable-model-invocation": true })));
    expect(await session.prompt("then run /guard")).toContain("only the user can load one");
  });
});

it.each(["Skill(pdf-merge)", "Skill(pdf-merge *)", "Skill(pdf-merge:*)", "Skill(pdf-*)"])(
  "sends nothing of a skill that Claude Code denies by %s",
  async (rule) => {
    const settings = { ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Bash(rm *)", rule] } }) };
    const session = userSession("claude", { ...everywhere(hookSkills), ...settings });
    expect(await session.prompt("merge pdf files")).not.toMatch(/pdf/i);
    expect(await session.prompt("预测销量")).toContain("FORECAST-BODY");
  },
);

describe("a monorepo's nested skills", () => {
  const stories = (body) => skill("storybook", "Writes stories.", { triggers: ["storybook stories"], body });
  const files = {
    ...inFolder("project/packages/web/.claude/skills", stories("WEB-BODY")),
    ...inFolder("project/apps/(shop)/ui/.agents/skills", stories("SHOP-BODY")),
    ...inFolder("project/node_modules/kit/.claude/skills", stories("KIT-BODY")),
  };
  const read = (session, file) =>
    session.send("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(session.cwd, file) } });

  it("are found from a prompt, and apply only to their folder", async () => {
    const session = userSession("claude", files);
    expect(await session.prompt("write storybook stories")).toBe("");
    expect(await session.prompt("write storybook stories for packages/web/src/deep/a.tsx")).toContain("WEB-BODY");
    expect(await session.prompt("write storybook stories for packages/api/b.ts", { session_id: "s2" })).toBe("");
  });

  it("are found from a tool call, each part with its own, and never in other people's code", async () => {
    const session = userSession("claude", files);
    await read(session, "node_modules/kit/index.js");
    expect(await session.prompt("write storybook stories")).toBe("");
    await session.prompt("look at packages/web/a.tsx", { session_id: "s2" });
    await read(session, "apps/(shop)/ui/button.tsx");
    const context = await session.prompt("write storybook stories");
    expect(context.match(/\w+-BODY/g)).toEqual(["SHOP-BODY"]);
  });
});
