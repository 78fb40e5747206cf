import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { hookSkills, hostSession } from "../../support/hooks.js";
import { startPostgres } from "../../support/postgres.js";
import { cli, exampleSkills, scratch, skill, workspaceOn } from "../../support/scratch.js";
import { spawnServer } from "../../support/serve.js";
import { isAlive, ready, until } from "../../support/warm.js";
import { button, go, inspect, openPage, pageAs, sees, serve, withModel } from "./browser.js";

const MINUTE_MS = 60_000;
const rowOf = (page, text) => page.locator("li.prompt", { hasText: text });

/** Oldest first: a prompt, and the skill that the scripted agent then loads by itself. */
const mornings = {
  en: [
    ["rename getUser to fetchUser everywhere"],
    ["write the release notes for 2.4, everything since the last tag"],
    ["commit and push"],
    ["checkout has been throwing 500s since 9am, app.log is huge, what broke first?", "log-triage"],
    ["why does this test only fail on CI?"],
    ["orders.csv has blank lines and the same order twice, tidy it up", "data-cleaning"],
    ["turn standup.txt into meeting minutes, with who does what"],
  ],
  "zh-CN": [
    ["把 getUser 全部改名为 fetchUser"],
    ["写一下 2.4 的发布说明，从上个 tag 算起"],
    ["提交并推送"],
    ["结账接口从九点开始一直 500，app.log 太长了，最先出错的是哪里？", "log-triage"],
    ["这个测试为什么只在 CI 上挂？"],
    ["orders.csv 有点乱，收拾一下", "data-cleaning"],
    ["把 standup.txt 整理成会议纪要，写清楚谁负责什么"],
  ],
};

/** It shares no word with any skill. */
const BY_MEANING_ALONE = "Rédige le compte rendu de la réunion";

/** Until the warm process has loaded the model, hooks route by keywords. */
async function warmUp(session) {
  const isRouted = async () =>
    (await session.prompt(BY_MEANING_ALONE, { session_id: randomUUID() })).includes("meeting-minutes");
  expect(await isRouted()).toBe(false);
  const { pid } = await ready(session.home);
  await until(isRouted);
  return pid;
}

async function playMorning(prompts) {
  const skills = scratch();
  cpSync(exampleSkills, skills, { recursive: true });
  const home = scratch({ "settings.json": JSON.stringify({ warmWaitMs: 8_000 }) });
  const session = hostSession("claude", { skills, home, env: { ...withModel, REPERTOIRE_WARM_PROCESS: "true" } });
  await session.run(["index"]);
  const pid = await warmUp(session);
  for (const [prompt, taken] of prompts) {
    await session.prompt(prompt);
    const tool_input = taken && { file_path: join(skills, taken, "SKILL.md") };
    if (taken) await session.send("PostToolUse", { tool_name: "Read", tool_input, tool_response: {} });
    await session.send("Stop");
  }
  process.kill(pid);
  await until(() => !isAlive(pid));
  const workspace = workspaceOn(skills, { home });
  const store = await workspace.store();
  await store.deleteFrom("requests").where("request", "=", BY_MEANING_ALONE).execute();
  const logged = await store.selectFrom("requests").select("id").orderBy("at", "desc").execute();
  for (const [age, { id }] of logged.entries()) {
    const at = Date.now() - (2 + 7 * age) * MINUTE_MS;
    await store.updateTable("requests").set({ at }).where("id", "=", id).execute();
  }
  return workspace;
}

it.each([
  ["en", ["Pasted", "Taken up", "No skill", "Right"]],
  ["zh-CN", ["已贴入", "已采用", "未加载技能", "对"]],
])("shows a morning of prompts through the hook, with the embedding model: %s", async (locale, words) => {
  const [pasted, taken, nothing, right] = words;
  const prompts = mornings[locale];
  const server = await serve(await playMorning(prompts), withModel);
  const page = await openPage(server, { locale, viewport: { width: 1240, height: 660 }, deviceScaleFactor: 1.5 });
  await rowOf(page, "standup.txt").getByText(pasted, { exact: true }).waitFor();
  expect(await rowOf(page, "standup.txt").textContent()).toMatch(/\+\d+ token.*meeting-minutes/);
  expect(await rowOf(page, "orders.csv").textContent()).toContain(taken);
  expect(await rowOf(page, prompts[2][0]).textContent()).toContain(nothing);
  expect(await page.locator("li.prompt").count()).toBe(prompts.length);

  const name = `${right}: data-cleaning`;
  const marked = rowOf(page, "orders.csv").getByRole("button", { name, pressed: true });
  await button(rowOf(page, "orders.csv"), name).click();
  await marked.waitFor();
  await page.reload();
  await marked.waitFor();
  await inspect(page, `morning-${locale}`);

  await rowOf(page, "app.log").locator("a[href='#/try']").click();
  await sees(page, /(meaning|语义) \d+%/);
  await inspect(page, `morning-try-${locale}`);
});

it("marks with one click, so that the next prompt obeys, and removes the mark again", async () => {
  const session = hostSession("claude");
  const [merge, staple] = ["merge pdf of the two contracts", "staple the quarterly handouts together"];
  const server = await serve(workspaceOn(session.skills, { home: session.home }));
  const page = await openPage(server);
  await sees(page, "No prompts yet");
  expect(await session.prompt(merge)).toContain("PDF-BODY");
  await session.prompt(staple);

  await session.prompt("now merge pdf of the invoices");
  await rowOf(page, "invoices").getByText("Loaded earlier").waitFor();

  await button(rowOf(page, merge), "Wrong: pdf-merge").click();
  await rowOf(page, merge).getByText("Marked: pdf-merge should not load.").waitFor();
  await button(rowOf(page, staple), "Wrong: no skill").click();
  await rowOf(page, staple).getByLabel("Which skill is right?").fill("git-bisect");
  await page.keyboard.press("Enter");
  await rowOf(page, staple).getByText("Marked: git-bisect should load.").waitFor();
  expect(await session.prompt(merge, { session_id: "s2" })).not.toContain("PDF-BODY");
  expect(await session.prompt(staple, { session_id: "s3" })).toContain("BISECT-BODY");

  await page.getByRole("link", { name: "Marks" }).click();
  await sees(page, "maintainer");
  await page.waitForFunction(() => document.querySelectorAll("li.prompt").length === 2);
  await inspect(page, "marks");
  await button(rowOf(page, merge), "Remove the mark").click();
  await rowOf(page, merge).waitFor({ state: "detached" });
  expect(await session.prompt(merge, { session_id: "s4" })).toContain("PDF-BODY");
  const { marks } = (await cli(["marks", "--json", "--skills", session.skills, "--home", session.home])).json();
  expect(marks).toMatchObject([{ query: staple, expected: ["git-bisect"] }]);
});

it("refuses a mark that cannot work, in view and in the page's language, and keeps what was typed", async () => {
  const files = { ...hookSkills, ...skill("deploy", "Deploys the site.", { "disable-model-invocation": true }) };
  const server = await serve(workspaceOn(scratch(files)));
  for (const request of ["ship it to production", "继续"]) await server.call("/api/route", { request });
  const page = await openPage(server, { locale: "zh-CN", viewport: { width: 390, height: 500 } });
  const row = rowOf(page, "ship it");
  await button(row, "错: 未加载技能").click();
  await row.getByLabel("该用哪个技能").fill("deploy");
  await page.keyboard.press("Enter");
  await sees(page, "deploy 仅限手动使用或已被关闭");
  const { y, height } = await page.getByRole("alert").boundingBox();
  expect([y > 0, y + height < 500]).toEqual([true, true]);

  await server.call("/api/route", { request: "a later prompt" });
  await page.waitForResponse(/api\/log/);
  expect(await rowOf(page, "a later prompt").count()).toBe(0);
  await page.keyboard.press("Escape");
  await sees(page, "a later prompt");
  expect(await row.getByLabel("该用哪个技能").inputValue()).toBe("deploy");
  expect(await row.getByRole("alert").count()).toBe(1);
  await inspect(page, "refused-mark");
  await button(rowOf(page, "继续").first(), "对: 未加载技能").click();
  await sees(page, "在每次对话里的意思都不同");
  expect((await server.call("/api/marks", {})).json.marks).toEqual([]);
});

it("reaches every prompt, and keeps its place while new ones arrive", async () => {
  const server = await serve(workspaceOn(scratch(hookSkills)));
  for (let place = 1; place <= 60; place++) {
    await server.call("/api/route", { request: `${place % 20 ? "question" : "merge pdf"} ${place}.` });
  }
  const page = await openPage(server);
  await sees(page, "1–50 of 60");
  const watched = rowOf(page, "question 25.");
  await watched.scrollIntoViewIfNeeded();
  const before = await watched.boundingBox();
  await server.call("/api/route", { request: "question 61." });
  await sees(page, "1–50 of 61");
  expect(Math.abs((await watched.boundingBox()).y - before.y)).toBeLessThan(2);

  await button(page, "Next").click();
  await sees(page, "question 1.");
  await page.getByRole("link", { name: "With skills" }).click();
  await sees(page, "merge pdf 60.");
  expect(await page.locator("li.prompt").count()).toBe(3);

  await page.getByRole("link", { name: "All" }).click();
  await watched.scrollIntoViewIfNeeded();
  await server.stop();
  expect((await page.getByRole("alert").boundingBox()).y).toBeGreaterThanOrEqual(0);
});

it("shares prompts and marks between two reviewers on two servers with PostgreSQL", async () => {
  const postgres = await startPostgres({ durable: false });
  onTestFinished(postgres.remove);
  const env = { REPERTOIRE_DATABASE: postgres.url };
  await cli(["team", "push", scratch(hookSkills), "--home", scratch()], { env });
  const start = async () => {
    const server = await spawnServer(["--home", scratch()], env);
    onTestFinished(() => server.stop());
    return server;
  };
  const [one, other] = [await start(), await start()];
  const request = "merge pdf of the two contracts";
  await one.call("/api/route", { request });
  const [first, second] = [await pageAs(one, "reviewer-1", "reviewer"), await pageAs(other, "reviewer-2", "reviewer")];
  await go(second, "activity?tab=skills");

  await button(first, "Wrong: pdf-merge").click();
  await sees(second, "Marked: pdf-merge should not load.");
  await expect
    .poll(async () => (await other.call("/api/dashboard/try", { request })).json.routing.skills, { timeout: 30_000 })
    .toEqual([]);
  await button(second, "Remove the mark").click();
  await button(first, "Remove the mark").waitFor({ state: "detached" });
});

it("shows nobody's prompts or marks to an agent's token", async () => {
  const server = await serve(workspaceOn(scratch(hookSkills)));
  await server.call("/api/route", { request: "my own secret plans" });
  await server.call("/api/mark", { request: "my own secret plans", none: true });
  const page = await pageAs(server, "watcher", "agent");
  await go(page, "activity?tab=marks");
  await page.getByRole("heading", { name: "Library" }).waitFor();
  expect(await page.locator("body").textContent()).not.toMatch(/Activity|secret plans/);
  expect(await page.getByRole("alert").count()).toBe(0);
});

it("leaves nothing of the last person after signing out, and shows no error", async () => {
  const server = await serve(workspaceOn(scratch(hookSkills)));
  const page = await pageAs(server, "reviewer-1", "reviewer");
  await go(page, "try");
  await page.locator("textarea").fill("my own secret plans");
  await page.keyboard.press("Enter");
  await sees(page, "Candidates");
  await go(page, "library?q=bisect");
  await sees(page, "git-bisect");
  await button(page, "Sign out").click();
  await page.getByLabel("Token").waitFor();
  await page.waitForLoadState("networkidle");
  expect(await page.getByRole("alert").count()).toBe(0);
  expect([page.url(), await page.title()]).toEqual([`${server.url}/#/`, "Repertoire"]);
  expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toMatch(/rep_|secret/);

  await page.getByLabel("Token").fill(server.token);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Try a request" }).click();
  await sees(page, "Type a request and press Enter");
  expect(await page.locator("textarea").inputValue()).toBe("");
});
