import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readNotebook } from "../../src/load/feedback/notes.js";
import { findTasks } from "../../src/records/tasks.js";
import { hookSkills, inFolder, neverSure, userSession } from "../support/hooks.js";
import { scratch } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const files = inFolder(".claude/skills", hookSkills);
const load = (skill) => ["PostToolUse", { tool_name: "Skill", tool_input: { skill } }];
const shell = (command) => ["PostToolUse", { tool_name: "Bash", tool_input: { command } }];

/** Plays one turn, and gives what routing learned from it and from the prompt after it. */
async function learnedFrom(session, prompt, calls = [], next = undefined) {
  await session.prompt(prompt);
  for (const call of calls) await session.send(...call);
  await session.send("Stop");
  if (next) await session.prompt(next).then(() => session.send("Stop"));
  await session.run(["index"]);
  return notesIn(session);
}

const notesIn = ({ home }) =>
  (readNotebook(home)?.notes ?? []).map(({ kind, skill, credit }) => `${kind} ${credit > 0.5 ? "+" : "-"}${skill}`);

describe("what routing learns from a hook", () => {
  it("is nothing from a pasted skill, unless the agent used its files or the user named it", async () => {
    const script = (session) => shell(`python ${join(session.user, ".claude/skills/pdf-merge/scripts/merge.py")}`);
    const [pasted, applied, named] = Array.from({ length: 3 }, () => userSession("claude", files));
    expect(await learnedFrom(pasted, "merge pdf files", [], "Thanks.")).toEqual([]);
    expect(await learnedFrom(applied, "merge pdf files", [script(applied)], "Thanks.")).toEqual(["outcome +pdf-merge"]);
    expect(await learnedFrom(named, "use pdf-merge", [], "Thanks.")).toEqual(["outcome +pdf-merge"]);
  });

  it("is a choice for a skill that the agent loaded, and against an offer that it passed over", async () => {
    const session = userSession("claude", files, neverSure);
    const notes = ["choice -pdf-merge", "choice +git-bisect"];
    expect(await learnedFrom(session, "merge pdf files", [load("git-bisect")])).toEqual(notes);
    rmSync(join(session.home, "cache"), { recursive: true });
    await session.run(["index"]);
    expect(notesIn(session)).toEqual(notes);
  });

  it("blames no offer that was not opened, and holds nothing against one in a turn that was cut short", async () => {
    const session = userSession("claude", files, neverSure);
    await session.prompt("merge pdf files");
    expect(await learnedFrom(session, "No, that is wrong")).toEqual([]);
    expect((await findTasks(await session.store())).at(-1)).toMatchObject({ outcome: "failure", skills: [] });
  });

  it.each([
    ["reads", "tidy up", ["cat skills/pdf-merge/SKILL.md"], ["choice +pdf-merge"]],
    ["is asked about", "which of my skills is the longest?", ["cat skills/pdf-merge/SKILL.md"], []],
    ["edits", "tidy up", ["cat skills/pdf-merge/SKILL.md", "sed -i s/a/b/ skills/pdf-merge/SKILL.md"], []],
    ["writes", "tidy up", ["cat > skills/pdf-merge/SKILL.md <<EOF"], []],
  ])("tells use from browsing where the agent %s a skill", async (_, prompt, commands, notes) => {
    expect(await learnedFrom(userSession("codex", files, neverSure), prompt, commands.map(shell))).toEqual(notes);
  });
});

it("learns from a transcript what the agent loaded, and keeps what the hook saw it pass over", async () => {
  const session = userSession("claude", files, neverSure);
  await learnedFrom(session, "merge pdf files");
  const { user, reply, call } = claudeSession("s1");
  const transcript = jsonLines(user("[Image #1] merge pdf files"), call("Skill", { skill: "git-bisect" }), reply());
  await session.run(["import", scratch({ "s1.jsonl": transcript })]);
  expect(notesIn(session)).toEqual(["choice -pdf-merge", "choice +git-bisect"]);
});

it("takes no record without choices, as all of format 1 are, for a choice", async () => {
  const session = userSession("claude", files);
  await session.run(["record", "-"], JSON.stringify({ task: "merge pdf files", skills: ["pdf-merge"] }));
  expect(notesIn(session)).toEqual([]);
});
