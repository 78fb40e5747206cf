import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openProposal } from "../../../src/evolve/register/open-proposal.js";
import { cli, scratch, skill, workspaceOn } from "../../support/scratch.js";
import { act, button, go, inspect, openPage, pageAs, sees, serve } from "./browser.js";
import { seededLibrary } from "./seed.js";

it("groups failures by cause, and archives and restores an idle skill", async () => {
  const { workspace, skills } = await seededLibrary();
  const page = await openPage(await serve(workspace));
  await go(page, "runs?tab=failures");
  for (const name of ["Missing step", "Environment"]) await page.getByRole("heading", { name }).waitFor();
  await page.getByText(/failures lacked "sentiment/).click();
  await sees(page, "报告里没有负面反馈");

  await go(page, "review?tab=cleanup");
  await sees(page, "fax-cover");
  await act(page, "Archive");
  expect(existsSync(join(skills, "fax-cover"))).toBe(false);
  await act(page, "Restore");
  expect(existsSync(join(skills, "fax-cover", "SKILL.md"))).toBe(true);
});

it("refuses a second rollback from a skill's page that was opened before the first, and says who was first", async () => {
  const { workspace, skills } = await seededLibrary();
  const server = await serve(workspace);
  const [first, second] = [
    await pageAs(server, "reviewer-1", "reviewer"),
    await pageAs(server, "reviewer-2", "reviewer"),
  ];
  for (const page of [first, second]) await go(page, "library?skill=math-modeling");
  await button(second, "Roll back").click();
  const dialog = second.getByRole("dialog");
  await dialog.getByText("预测前先标出促销月").waitFor();
  await act(first, "Roll back");
  await sees(second, "Rolled back");

  await button(dialog, "Roll back").click();
  await dialog.getByRole("alert").waitFor();
  await second.waitForResponse(/skills\/detail/);
  expect(await dialog.getByRole("alert").textContent()).toMatch(/^(?!.*--).*reviewer-1/);
  expect(readFileSync(join(skills, "math-modeling", "SKILL.md"), "utf8")).toContain("回测误差、所选模型");
  await inspect(second, "refused-rollback");
});

it("turns one click into a mark that eval runs", async () => {
  const { workspace, skills } = await seededLibrary();
  const evaluate = async () => (await cli(["eval", "--json", "--skills", skills, "--home", workspace.home])).json();
  const before = await evaluate();
  const page = await openPage(await serve(workspace));
  await go(page, "try");
  await page.locator("textarea").fill("tell everyone what is new this sprint");
  await page.keyboard.press("Enter");
  await page.getByLabel("Which skill is right?").fill("release-notes");
  await page.keyboard.press("Enter");
  await sees(page, "Marked: release-notes");
  await page.getByRole("button", { name: "Right: release-notes", pressed: true }).waitFor();
  await sees(page, /^mark \d+%/);

  await page.locator("textarea").fill("帮我建个模型预测销量");
  await page.locator("textarea").press("Enter");
  await button(page, "No skill should load").click();
  await page.getByRole("button", { name: "No skill should load", pressed: true }).waitFor();
  expect(await evaluate()).toMatchObject({ requests: before.requests + 2, misses: [] });
});

it("follows a run as it moves, and gives an agent's token no button to press", async () => {
  const { workspace, run } = await seededLibrary();
  const server = await serve(workspace);
  const page = await pageAs(server, "watcher", "agent");
  await go(page, `runs?id=${run.id}`);
  await sees(page, "2 of 4 done");
  await server.call("/api/runs/advance", { id: run.id, step: 3, note: "Five topics." });
  await sees(page, "Five topics.");
  await server.call("/api/runs/finish", { id: run.id, failure: "The template is missing" });
  await page.getByRole("img", { name: "Failed here" }).waitFor();
  await go(page, "library?skill=math-modeling");
  expect(await button(page, "Roll back").isDisabled()).toBe(true);

  await server.call("/api/tokens/revoke", { id: "watcher" });
  await sees(page, "unknown, expired or revoked");
});

it("signs in, remembers language and theme, and says when the server is gone", async () => {
  const server = await serve(workspaceOn(scratch(skill("ocr", "Read scanned pages."))));
  const page = await openPage({ url: server.url });
  await page.getByLabel("Token").fill("不是令牌");
  await page.keyboard.press("Enter");
  await sees(page, "unknown, expired or revoked");
  await page.getByLabel("Token").fill(JSON.stringify({ url: server.url, token: server.token }));
  await page.keyboard.press("Enter");
  await go(page, "library");
  await sees(page, "Read scanned pages.");

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await button(page, "Use the dark theme").click();
  await button(page, "中文").click();
  await page.reload();
  await sees(page, "技能库");
  expect(await background()).not.toBe(light);
  expect(await page.locator("html").getAttribute("lang")).toBe("zh-CN");
  await server.stop();
  await page.keyboard.press("4");
  await sees(page, "连不上服务器");
});

it("shows markup in skills, runs and diffs as text", async () => {
  const markup = '<img src="x" onerror="document.title=1"><b>bold</b>';
  const files = skill("notes", `Tidy lecture notes. ${markup}`, { body: `## Steps\n\n1. Read ${markup}\n2. Write` });
  const workspace = workspaceOn(scratch(files));
  const content = Buffer.from(`${files["notes/SKILL.md"]}3. Send\u202e ${markup}\n`);
  const changed = [{ path: "SKILL.md", content, executable: false }];
  const { proposal } = await openProposal(workspace, {
    skill: "notes",
    files: changed,
    summary: markup,
    origin: "hint",
  });
  const server = await serve(workspace);
  const run = (await server.call("/api/runs/start", { skill: "notes", task: markup })).json;
  await server.call("/api/runs/finish", { id: run.id, failure: markup });
  expect((await server.call("/")).headers["content-security-policy"]).toContain("default-src 'none'");

  const page = await openPage(server);
  expect(page.url()).not.toContain(server.token);
  for (const address of [
    "activity",
    "library",
    "library?skill=notes",
    "runs",
    "runs?tab=failures",
    `review?id=${proposal.id}`,
  ]) {
    await page.goto("about:blank");
    await page.goto(`${server.url}/#/${address}`);
    await sees(page, "<b>bold</b>");
    expect(await page.locator("img, b").count()).toBe(0);
  }
  await sees(page, "Send‹U+202E›");
});

it("searches and pages 10,000 skills by keyboard alone, fifty rows at a time", async () => {
  const many = Array.from({ length: 10_000 }, (_, place) => skill(`skill-${place}`, `Handles topic${place % 100}x.`));
  const page = await openPage(await serve(workspaceOn(scratch(Object.assign({}, ...many)))));
  await page.getByRole("heading", { name: "Activity" }).waitFor();
  await page.keyboard.press("2");
  await sees(page, "1–50 of 10,000");
  expect(await page.locator("tbody tr").count()).toBe(50);
  await page.keyboard.press("/");
  await page.keyboard.type("topic42x");
  await sees(page, "1–50 of 100");
  await button(page, "Next").press("Enter");
  await sees(page, "51–100 of 100");
  await sees(page, "skill-9942");
  for (const key of ["/", "ArrowDown", "j", "j", "k"]) await page.keyboard.press(key);
  const name = await page.locator("tbody a").nth(1).textContent();
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name, exact: true }).waitFor();
  await page.goBack();
  await sees(page, "51–100 of 100");
  expect(await page.getByRole("searchbox").inputValue()).toBe("topic42x");
});
