import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { cacheFolder } from "../library/open-catalog.js";

const library = {
  ...skill("merge-csv", "Joins several CSV files on a shared column.", { triggers: ["join tables", "c++"] }),
  ...skill("resize-images", "Resizes a folder of photos to one width.", { triggers: ["check", "art"] }),
  ...skill("forecast", "根据历史数据预测销量。", { triggers: ["建模"], dependencies: ["merge_csv", "python"] }),
  ...skill("wipe-cache", "Deletes the build cache.", { "disable-model-invocation": true }),
  ...skill("deploy", "Ships the site to production.", { "disable-model-invocation": true }),
  ...skill("review-diff", "Reads a change and comments on its faults.", { stages: ["review"] }),
  ...skill("house-style", "Keeps prose plain.", { resident: true }),
};

const names = (list) => list.map(({ name }) => name);
const chosen = async (workspace, request, options) => names((await workspace.router.route(request, options)).skills);

describe("routing by keywords", () => {
  it.each([
    ["merge these two CSV files", ["merge-csv"]],
    ["please resize my photos", ["resize-images"]],
    ["帮我预测一下销量", ["forecast"]],
    ["ＪＯＩＮ　ＴＡＢＬＥＳ for me", ["merge-csv"]],
    ["I write C++ all day", ["merge-csv"]],
    ["先做个数学建模再说", ["forecast"]],
    ["what is the weather like in Oslo", []],
    ["", []],
    ["check whether the train is on time", []],
    ["start the party", []],
    ["is vitamin c good for a cold", []],
    ["帮我创建模板", []],
    ["delete the build cache", []],
    ["before lunch, /wipe-cache and then $deploy.", ["wipe-cache", "deploy"]],
    ["用wipe_cache清一下", ["wipe-cache"]],
    ["run the deploy skill", ["deploy"]],
    ["look in /deploy/logs and src/deploy, or at $DEPLOY", []],
    ["do not use wipe-cache", []],
  ])("%s", async (request, expected) => {
    expect(await chosen(workspaceOn(scratch(library)), request)).toEqual(expected);
  });

  it("names what comes along, and explains each candidate", async () => {
    const routing = await workspaceOn(scratch(library)).router.route("预测销量", { explain: true });
    expect(names(routing.dependencies)).toEqual(["merge-csv"]);
    expect(names(routing.residents)).toEqual(["house-style"]);
    expect(routing.candidates[0].why.matched).toContain("销量");
    expect(routing.candidates[0].why.verdict.en).toMatch(/^chosen/);
  });

  it("does not take an English skill with a Chinese word in it for a Chinese one", async () => {
    const body = "Check titles, links and speed page by page. ".repeat(20);
    const skills = scratch({
      ...skill("seo-audit", "Audits a site's SEO.", { body: `${body} Baidu is 百度.` }),
      ...skill("rivals", "Profiles competitors.", { body: `${body} Note their SEO.` }),
    });
    expect((await workspaceOn(skills).router.route("帮我看看网站的 SEO")).candidates[0].name).toBe("seo-audit");
  });

  it("takes a Chinese title for the skill's name", async () => {
    const skills = scratch({
      ...library,
      ...skill("ideas", "在动手之前探索意图和需求。", { body: "# 头脑风暴：把想法变成设计\n\n一次只问一个问题。" }),
      ...skill("plans", "把需求写成计划。", { body: "# 编写计划\n\n头脑风暴之后再写。头脑风暴的结论放在开头。" }),
    });
    expect(await chosen(workspaceOn(skills), "头脑风暴一下")).toEqual(["ideas"]);
  });

  it.each(["review this PR", "帮我审查一下"])("knows the kind of work in %s", async (request) => {
    const [leader] = await chosen(workspaceOn(scratch(library)), request);
    expect(leader).toBe("review-diff");
  });

  it("recalls by stage", async () => {
    const { router } = workspaceOn(scratch(library));
    expect(names((await router.route("over to you", { stage: "Review" })).skills)).toEqual(["review-diff"]);
    expect((await router.route("over to you")).skills).toEqual([]);
  });

  it("keeps the skill in use, or the last request's, when told to go on", async () => {
    const workspace = workspaceOn(scratch(library));
    expect(await chosen(workspace, "好的，继续", { active: ["forecast"] })).toEqual(["forecast"]);
    expect(await chosen(workspace, "go on", { recent: ["resize my photos", "ok"] })).toEqual(["resize-images"]);
  });

  it("chooses at most k", async () => {
    expect(await chosen(workspaceOn(scratch(library)), "/deploy /wipe-cache /forecast", { k: 2 })).toHaveLength(2);
  });
});

describe("the index", () => {
  it("is built again when its files are damaged", async () => {
    const [skills, home] = [scratch(library), scratch()];
    const first = workspaceOn(skills, { home });
    const expected = await first.router.route("resize my photos");
    const folder = cacheFolder(home, await first.catalog.current());
    for (const damage of [(bytes) => bytes.subarray(0, 40), (bytes) => bytes.fill(7, bytes.length - 30), () => ""]) {
      for (const name of readdirSync(folder))
        writeFileSync(join(folder, name), damage(readFileSync(join(folder, name))));
      expect(await workspaceOn(skills, { home }).router.route("resize my photos")).toEqual(expected);
    }
  });

  it("ranks as a fresh one does after any edits", async () => {
    const words = fc.array(fc.constantFrom("kiln", "glaze", "wheel", "陶艺", "clay", "firing"), { minLength: 1 });
    const edits = fc.array(fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.option(words, { freq: 3 })), {
      maxLength: 6,
    });
    const property = fc.asyncProperty(edits, async (steps) => {
      const skills = scratch();
      const { router } = workspaceOn(skills);
      for (const [name, text] of steps) {
        if (text) writeFiles(skills, skill(name, text.join(" "), { body: text.join(". ") }));
        else rmSync(join(skills, name), { recursive: true, force: true });
        await router.index();
      }
      const request = "kiln glaze wheel 陶艺 clay firing";
      expect(await router.route(request)).toEqual(await workspaceOn(skills).router.route(request));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
