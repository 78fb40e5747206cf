import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { setTrust } from "../base/settings/environment.js";

const described = async ({ catalog }) =>
  Object.fromEntries((await catalog.current()).all().map(({ name, description }) => [name, description]));
const problems = async ({ catalog }) => (await catalog.current()).diagnostics.map(({ message }) => message).join("\n");

describe("finding skills", () => {
  it("goes through categories, and not into skills or packages", async () => {
    const folder = scratch({
      ...skill("a/b/deep", "Deep.", { name: "deep" }),
      ...skill("top", "Top."),
      ...skill("top/references/sample", "A sample."),
      ...skill("node_modules/packed", "Packed."),
      "lower/skill.md": "---\ndescription: Lower.\n---\n",
    });
    expect(await described(workspaceOn(folder))).toEqual({ deep: "Deep.", top: "Top.", lower: "Lower." });
  });

  it("takes a skill's own folder as the root", async () => {
    const folder = scratch({ ...skill("one", "One."), ...skill("one/references/sample", "A sample.") });
    expect(await described(workspaceOn(join(folder, "one")))).toEqual({ one: "One." });
  });

  it("loads a linked skill once, survives a loop and reports a dead link", async () => {
    const folder = scratch(skill("real", "Real."));
    symlinkSync("real", join(folder, "alias"));
    symlinkSync(".", join(folder, "loop"));
    symlinkSync("nowhere", join(folder, "dead"));
    const { catalog } = workspaceOn(folder);
    const snapshot = await catalog.current();
    expect(snapshot.all().map(({ path }) => path)).toEqual([join(folder, "real")]);
    expect(snapshot.diagnostics).toMatchObject([{ path: join(folder, "dead"), severity: "error" }]);
  });

  it("gives a name to the folder of that name, and reports the copy", async () => {
    const workspace = workspaceOn(
      scratch({ ...skill("a-copy", "Old.", { name: "notes" }), ...skill("notes", "New.") }),
    );
    expect(await described(workspace)).toEqual({ notes: "New." });
    expect(await problems(workspace)).toMatch(/has the same name/);
  });

  it("names the limit that a skill is over, and loads the others", async () => {
    const folder = scratch({ ...skill("big", "x".repeat(500)), ...skill("a/b/c", "Deep."), ...skill("fine", "Fine.") });
    const workspace = workspaceOn(folder, { settings: { maxSkillBytes: 200, maxDepth: 2 } });
    expect(await described(workspace)).toEqual({ fine: "Fine." });
    expect(await problems(workspace)).toMatch(/maxDepth[\s\S]*maxSkillBytes/);
  });

  it("refuses a folder that does not exist, and suggests a near name", async () => {
    await expect(workspaceOn(join(scratch(), "absent")).catalog.current()).rejects.toThrow(/no skills folder/);
    const snapshot = await workspaceOn(scratch(skill("merge-csv", "Joins."))).catalog.current();
    expect(snapshot.get("Merge_CSV").name).toBe("merge-csv");
    expect(() => snapshot.get("merge-cvs")).toThrow('The nearest is "merge-csv"');
    const two = await workspaceOn(
      scratch({ ...skill("merge-csv", "Joins."), ...skill("pdf-merge", "Binds.") }),
    ).catalog.current();
    expect(() => two.get("merge")).toThrow("merge-csv, pdf-merge.");
  });

  it("makes a project's skill resident only once the project is trusted", async () => {
    const [cwd, home] = [
      scratch(skill(".claude/skills/rules", "Rules.", { name: "rules", resident: true })),
      scratch(),
    ];
    const residents = async () => (await workspaceOn("", { skills: [], cwd, home }).catalog.current()).residents;
    expect(await residents()).toEqual([]);
    setTrust(home, cwd, true);
    expect(await residents()).toEqual([0]);
  });
});

describe.each(["the next command", "a long-lived library"])("%s", (reader) => {
  it("sees every kind of edit", async () => {
    const [top, home] = [scratch({ "target.md": "---\ndescription: Linked.\n---\n" }), scratch()];
    const folder = join(top, "skills");
    writeFiles(folder, skill("one", "First."));
    const held = workspaceOn(folder, { home });
    const look = async () => {
      const workspace = reader === "the next command" ? workspaceOn(folder, { home, oneShot: true }) : held;
      const { all } = await workspace.catalog.current();
      return all().map(({ name, description, manualOnly }) => `${name} ${description}${manualOnly ? " manual" : ""}`);
    };
    const expectAfter = async (edit, expected) => {
      // Long enough for the stamps to be trusted, and the watches to be set.
      await sleep(30);
      for (let times = 0; times < 4; times++) await look();
      edit();
      if (process.platform === "linux") expect(await look()).toEqual(expected);
      else await expect.poll(look).toEqual(expected);
    };
    const file = join(folder, "one", "SKILL.md");
    const edit = (from, to) => () => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

    await expectAfter(edit("First", "Other"), ["one Other."]);
    await expectAfter(() => mkdirSync(join(folder, "two")), ["one Other."]);
    await expectAfter(
      () => symlinkSync(join(top, "target.md"), join(folder, "two", "SKILL.md")),
      ["one Other.", "two Linked."],
    );
    await expectAfter(
      () => writeFiles(top, { "target.md": "---\ndescription: Anew.\n---\n" }),
      ["one Other.", "two Anew."],
    );
    await expectAfter(() => rmSync(join(folder, "two"), { recursive: true }), ["one Other."]);
    await expectAfter(() => {
      renameSync(folder, `${folder}-old`);
      cpSync(`${folder}-old`, folder, { recursive: true });
    }, ["one Other."]);
    await expectAfter(edit("Other", "Third"), ["one Third."]);
    const policy = (allowed) => () =>
      writeFiles(folder, { "one/agents/openai.yaml": `policy:\n  allow_implicit_invocation: ${allowed}\n` });
    await expectAfter(policy(false), ["one Third. manual"]);
    await expectAfter(policy(true), ["one Third."]);
  });
});

it("has after any edits in place what a first scan would find", { timeout: 60_000 }, async () => {
  const places = [0, 1].flatMap((root) => ["a", "b", "c"].map((name) => [root, root && name === "c" ? "d" : name]));
  const lines = ["description: One.", "description: 另一个。", "description: One.\nname: a", "description: [", ""];
  const flags = ["", "disable-model-invocation: true\n", "stages: [plan]\n"];
  const edit = fc.tuple(...[places, lines, flags, ["", "A body."]].map((each) => fc.constantFrom(...each)));
  const seenBy = async ({ catalog }) => {
    const { all, fingerprint, tokens, diagnostics, stages, manualOnly, contentHashes } = await catalog.current();
    return JSON.stringify([all(), fingerprint, tokens, diagnostics, [...stages], [...manualOnly], contentHashes()]);
  };
  const property = fc.asyncProperty(
    fc.array(fc.array(edit, { maxLength: 2 }), { minLength: 5, maxLength: 8 }),
    async (rounds) => {
      const skills = [scratch(), scratch()];
      const write = ([[root, name], line, flag, body]) =>
        writeFiles(skills[root], { [`${name}/SKILL.md`]: `---\n${flag}${line}\n---\n${body}` });
      for (const place of places) write([place, lines[0], "", ""]);
      const home = scratch();
      const opened = (options) => workspaceOn(skills[0], { skills, ...options });
      const held = opened();
      for (const edits of rounds) {
        // Long enough for the stamps to be trusted.
        await sleep(25);
        await Promise.all([seenBy(held), seenBy(opened({ home, oneShot: true }))]);
        edits.forEach(write);
        const expected = await seenBy(opened({ oneShot: true }));
        expect(await seenBy(opened({ home, oneShot: true }))).toBe(expected);
        await expect.poll(() => seenBy(held)).toBe(expected);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
