import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getEncoding } from "js-tiktoken";
import { describe, expect, it } from "vitest";
import { hookSkills, inFolder, neverSure } from "../../support/hooks.js";
import { skill, writeFiles } from "../../support/scratch.js";
import { newUser, realHosts } from "./real-hosts.js";

const count = (text, part) => text.split(part).length - 1;
const tokensOf = ({ text }) => getEncoding("o200k_base").encode(text).length;

const FILLER = "It waters every orchid there.";
const fillers = (name, length) =>
  Object.assign(
    {},
    ...Array.from({ length }, (_, index) =>
      skill(`${name}-${index}`, `Tends greenhouse ${index}. ${FILLER.repeat(4)}`),
    ),
  );
const long = skill("house-rules", "How we work.", { body: `${"A line of guidance.\n".repeat(800)}LAST-LINE` });

async function replaced(host, files = {}) {
  const me = await newUser(host, { ...hookSkills, ...long, ...fillers("filler", 150) }, { onPath: true });
  writeFiles(me.user, files);
  const before = realHosts[host].codeMode;
  const [plain] = await me.say("hello", { before });
  const { code, stdout } = await me.repertoire("install", host, "--yes", "--shrink");
  expect(code, stdout).toBe(0);
  writeFileSync(join(me.home, "settings.json"), JSON.stringify(neverSure));
  return { me, plain, say: (prompt, options) => me.say(prompt, { before, ...options }) };
}

describe.each(["claude", "codex"])("%s with its listing replaced", (host) => {
  it("gets a long skill whole and once, and `stats` tells what was saved", async () => {
    const { me, plain, say } = await replaced(host);
    const saved = tokensOf(plain) - tokensOf((await say("hello"))[0]);
    const { tokensSaved } = (await me.repertoire("stats")).json();
    expect(saved).toBeGreaterThan(1_000);
    expect(Math.abs(tokensSaved / saved - 1)).toBeLessThan(0.35);

    const [{ text }] = await say("use the house-rules skill", { resume: true });
    expect([count(text, "LAST-LINE"), count(text, /user's library (?:of|has)/)]).toEqual([1, 1]);
  });
});

describe("Claude Code", () => {
  const call = (skill, args) => ({ calls: [{ name: "Skill", input: { skill, args } }] });

  it("keeps what the library lacks, and finds and loads the rest with no permission given", async () => {
    const { me, say } = await replaced("claude", {
      ...inFolder("project/.claude/skills", fillers("local", 5)),
      ...inFolder(".agents/skills", skill("elsewhere", "Lies where it does not look.", { body: "FAR-BODY" })),
      ".claude/commands/ship.md": "---\ndescription: Ships the thing.\n---\nShip it.",
    });
    me.replies.push(
      call("repertoire:search", "which commit broke the test"),
      call("git-bisect"),
      call("repertoire:search", "elsewhere"),
    );
    const [first, found, loaded, far] = await say("hello");
    expect(first.text).not.toContain(FILLER);
    expect(first.text).toMatch(/- ship\b.*- init\b.*- repertoire:search: .*local-0/s);
    expect(found.text).toContain("- git-bisect: Finds the commit");
    expect([count(loaded.text, "BISECT-BODY"), count(far.text, "FAR-BODY")]).toEqual([1, 1]);
  });

  it("lets a subagent search, and the model too after a compaction", async () => {
    const { me, say } = await replaced("claude");
    const input = { description: "Look", prompt: "Look.", subagent_type: "general-purpose", run_in_background: false };
    me.replies.push({ calls: [{ name: "Agent", input }] }, call("repertoire:search", "join PDF files"));
    const [, delegated, found] = await say("hello");
    expect(delegated.text).not.toContain(FILLER);
    expect(delegated.text).toContain("- repertoire:search: ");
    expect(found.text).toContain("- pdf-merge: Merges");

    await say("/compact", { resume: true });
    expect(count((await say("go on", { resume: true }))[0].text, "- repertoire:search: ")).toBe(1);
  });

  it("lists its skills itself when the program is gone", async () => {
    const { me, say } = await replaced("claude");
    rmSync(join(me.home, "program"), { recursive: true });
    me.replies.push(call("repertoire:search", "join PDF files"));
    const [{ text }, searched] = await say("hello");
    expect(text).toContain(FILLER);
    expect(text).not.toContain("repertoire:search");
    expect(searched.text).toMatch(/The search failed.*pdf-merge/);
  });
});

describe("Codex", () => {
  const script = (input) => ({ calls: [{ name: "exec", input }] });

  it("still names its own skills, to subagents too, and searches and loads with no approval or warning", async () => {
    const { me } = await replaced("codex");
    const { codeMode, awaitServer, args } = realHosts.codex;
    me.replies.push(
      script('text(await tools.mcp__repertoire__find_skills({ request: "which commit broke the test", wide: true }))'),
      script('text(await tools.mcp__repertoire__load_skill({ skill: "git-bisect" }))'),
      {
        calls: [
          { name: "collaboration/spawn_agent", input: { task_name: "a", message: "Look.", fork_turns: "none" } },
          { name: "collaboration/wait_agent", input: {} },
        ],
      },
    );
    const [first, found, loaded, delegated] = await me.say("hello", { before: [...codeMode, ...awaitServer] });
    expect(first.text).not.toContain("<skills_instructions>");
    for (const { text } of [first, delegated]) expect(text).toMatch(/\.system: imagegen, openai-docs, skill-creator/);
    expect(delegated.text).not.toContain("BISECT-BODY");
    expect(found.text).toContain("Finds the commit");
    expect(loaded.text).toContain("BISECT-BODY");
    expect(await me.run(...codeMode, ...args("hello"))).not.toMatch(/warning:.*skill/i);
  });

  it("finds skills under the heading that its instructions name, and reads an offered one in its sandbox", async () => {
    const { me, say } = await replaced("codex");
    me.replies.push(({ text }) => {
      const [, file] = /the file named holds each one's instructions:\n- pdf-merge: .*\((.*)\)/.exec(text);
      return script(`text(await tools.exec_command({ cmd: "cat ${file}" }))`);
    });
    const [offered, loaded] = await say("merge pdf files");
    const [, section, list] = /listed in the "(.+?)" section under "(.+?)"/.exec(offered.text);
    expect(offered.text).toContain(`${section}\n${list}\nThe user's library`);
    expect([count(offered.text, "PDF-BODY"), count(loaded.text, "PDF-BODY")]).toEqual([0, 1]);
  });

  it("is told of the search while the hooks are not trusted", async () => {
    const { me } = await replaced("codex");
    const { codeMode, awaitServer } = realHosts.codex;
    let first: string | undefined;
    me.replies.push(({ text }) => {
      first = text;
      return "Done.";
    });
    await me.run(...codeMode, ...awaitServer, "exec", "--skip-git-repo-check", "merge pdf files");
    expect(first).not.toContain("PDF-BODY");
    expect(first).toMatch(/mcp__repertoire: .*find_skills/);
  });
});
