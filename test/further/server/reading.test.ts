import { expect, it } from "vitest";
import { DAY_MS } from "../../../src/base/time.js";
import { hostSession, neverSure } from "../../support/hooks.js";
import { scratch, skill, workspaceOn, writeFiles } from "../../support/scratch.js";
import { button, go, inspect, openPage, sees, serve } from "./browser.js";

const steps = "## Steps\n\n1. Read it\n2. Write it";
const times = (count, task) => Array.from({ length: count }, () => ({ source: "record", ...task }));

it("counts in a skill's chart the tasks that used it, and says which period each rate covers", async () => {
  const workspace = workspaceOn(scratch({ ...skill("ocr", "Read scanned pages."), ...skill("fax", "Send a fax.") }));
  const used = (name, inferred) => ({ task: "read scanned pages", skills: [{ skill: name, inferred }] });
  await workspace.record([
    ...times(6, { ...used("ocr"), outcome: "success" }),
    ...times(10, { ...used("ocr", true), failure: "Wrong" }),
    ...times(20, { ...used("fax"), failure: "Wrong", at: Date.now() - 30 * DAY_MS }),
    ...times(5, { ...used("fax"), outcome: "success" }),
  ]);
  const page = await openPage(await serve(workspace));
  await go(page, "library?skill=ocr");
  await page.getByRole("img", { name: /^\w+: 100%, 6 tasks$/ }).waitFor();
  await sees(page, "Not counted: 10 that routing gave it");
  await go(page, "library");
  await page.getByRole("row", { name: /^fax.*Healthy 100% in 14 days.*20%$/ }).waitFor();
  await page.getByRole("columnheader", { name: "Success, all time" }).waitFor();
  await go(page, "library?skill=fax");
  await sees(page, "5 of 5 tasks succeeded in the last 14 days.");
  await page.getByRole("img", { name: /^unknown: 0%, 20 tasks; \w+: 100%, 5 tasks$/ }).waitFor();
  expect((await page.locator(".trend").getAttribute("points")).split(" ")).toHaveLength(1);
});

it("finds a skill by its title, mentions one hidden by a name clash, and follows edits by itself", async () => {
  const folder = scratch({
    ...skill("ideas", "在动手之前先想清楚。", { body: "# 头脑风暴\n\n先提问。" }),
    "old-ideas/SKILL.md": skill("ideas", "An older copy.")["ideas/SKILL.md"],
  });
  const page = await openPage(await serve(workspaceOn(folder)), { locale: "zh-CN" });
  await go(page, "library");
  await page.getByText("有 1 个技能因重名而未加载").click();
  await sees(page, "old-ideas");
  await page.getByRole("searchbox").fill("頭腦");
  await page.getByRole("row", { name: /ideas 有重名.*头脑风暴/ }).waitFor();
  writeFiles(folder, skill("retro", "复盘。", { body: "必要时再做一次头脑风暴。" }));
  await sees(page, "必要时再做一次头脑风暴");
  expect(await page.getByRole("searchbox").inputValue()).toBe("頭腦");
  await inspect(page, "search");
  await go(page, "library?skill=ideas");
  await sees(page, /另一个技能与它同名.*old-ideas/);
});

it("words the warnings and findings of faulty skills in Chinese", async () => {
  const files = {
    "bare/SKILL.md": "写周报，见 references/x.md\n",
    "odd/SKILL.md": "---\nname: odd\nresident: 也许\nversion: 1\n---\n写日报。\n",
  };
  const page = await openPage(await serve(workspaceOn(scratch(files))), { locale: "zh-CN" });
  for (const name of ["bare", "odd"]) {
    await go(page, `library?skill=${name}`);
    await page.getByRole("heading", { name }).waitFor();
    await sees(page, "可改进之处");
    expect(await page.locator(".notice").count()).toBeGreaterThan(0);
    expect(await page.locator("main").innerText()).not.toMatch(/[a-z]+ [a-z]+ [a-z]+ |the skill|校验/i);
    await inspect(page, `faulty-${name}`);
  }
});

it("shows in Try the one line that a coding agent gets for an offered skill", async () => {
  const session = hostSession("claude", { home: scratch({ "settings.json": JSON.stringify(neverSure) }) });
  const request = "find the commit that broke the test";
  const [line] = /^- git-bisect: .*test/m.exec(await session.prompt(request));
  const page = await openPage(await serve(workspaceOn(session.skills, { home: session.home })));
  await page.getByRole("link", { name: "Try it" }).click();
  await sees(page, "What a coding agent gets");
  const [forAgent, forProgram] = await page.locator("pre.context").allTextContents();
  expect(forAgent).toContain(line);
  expect([forAgent, forProgram].map((text) => text.includes("BISECT-BODY"))).toEqual([false, true]);
});

it("reaches every run, and keeps the steps of a long task on the screen", async () => {
  const server = await serve(workspaceOn(scratch(skill("notes", "Tidy notes.", { body: steps }))));
  const start = (task) => server.call("/api/runs/start", { skill: "notes", task });
  await start(`The oldest. ${"A pasted page of text. ".repeat(400)}The end.`);
  for (let place = 0; place < 55; place++) await start(`Run ${place}`);
  const page = await openPage(server);
  await go(page, "runs");
  await sees(page, "1–50 of 56");
  await button(page, "Next").click();
  await page.getByRole("link", { name: /The oldest/ }).click();
  await page.getByRole("heading", { name: /The oldest/ }).waitFor();
  const topOfSteps = async () => (await page.getByText("Write it").boundingBox()).y;
  expect(await topOfSteps()).toBeLessThan(500);
  await inspect(page, "long-task");
  await button(page, "Show all").click();
  expect(await topOfSteps()).toBeGreaterThan(900);
});

it("says in words why a candidate won, and which whole words matched", async () => {
  const files = { ...skill("feedback", "分析用户反馈，归纳主题。"), ...skill("ocr", "Read scanned pages.") };
  const page = await openPage(await serve(workspaceOn(scratch(files))));
  await go(page, "try");
  await page.locator("textarea").fill("帮我分析用户反馈");
  await page.keyboard.press("Enter");
  await sees(page, "it fits the request");
  const matched = await page.getByText(/^Matched: /).textContent();
  expect(matched.slice("Matched: ".length).split(", ").sort()).toEqual(["分析", "反馈", "用户"]);
  await button(page, "中文").click();
  await page.getByText("it fits the request").waitFor({ state: "detached" });
  expect(await page.locator(".sentence").first().textContent()).toMatch(/^[^a-z]+$/);
});
