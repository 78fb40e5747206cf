import { expect, it } from "vitest";
import { scratch, skill, workspaceOn } from "../../support/scratch.js";
import { go, inspect, openPage, sees, serve } from "./browser.js";

/** The page of failures, after these were recorded. Each used the skill `deploy` unless it says otherwise. */
async function failuresPage(failures, options) {
  const workspace = workspaceOn(scratch({ ...skill("deploy", "Deploys it."), ...skill("notify", "Pages the team.") }));
  const tasks = failures.map((fields, place) => ({ task: `Job ${place}`, skills: [{ skill: "deploy" }], ...fields }));
  await workspace.record(tasks.map((task) => ({ ...task, source: "record" })));
  const page = await openPage(await serve(workspace), options);
  await go(page, "runs?tab=failures");
  await page.locator("details.cause").first().waitFor();
  return page;
}

it("counts a failure with two skills once, and tells HTTP statuses apart", async () => {
  const skills = [{ skill: "deploy" }, { skill: "notify" }];
  const page = await failuresPage([401, 503, 429].map((status) => ({ skills, failure: `HTTP ${status}` })));
  expect(await page.getByText(/^\d+ failures?$/).allTextContents()).toEqual(["3 failures", "3 failures"]);
  expect(await page.locator("details.cause summary").allInnerTexts()).toEqual(
    [401, 503, 429].map((status) => expect.stringMatching(new RegExp(`^HTTP ${status}\\s+deploy, notify`))),
  );
});

it("reaches every task of a group", async () => {
  const page = await failuresPage(Array(23).fill({ failure: "Wrong region" }));
  const group = page.locator("details.cause");
  const next = group.getByRole("button", { name: "Next" });
  await group.locator("summary").click();
  const seen = [];
  for (const first of [22, 12, 2]) {
    await group.getByText(`Job ${first}`, { exact: true }).waitFor();
    seen.push(...(await group.getByText(/^Job \d+$/).allTextContents()));
    if (first > 2) await next.click();
  }
  expect(seen).toEqual(Array.from({ length: 23 }, (_, place) => `Job ${22 - place}`));
  expect(await next.isDisabled()).toBe(true);
  await inspect(page, "failure-group");
});

it("reaches every group", async () => {
  const page = await failuresPage(Array.from({ length: 53 }, (_, code) => ({ failure: `Exit code ${code + 1}` })));
  await page.getByRole("button", { name: "Next" }).click();
  await sees(page, "Exit code 53");
  expect(await page.locator("details.cause").count()).toBe(3);
});

it("words an inferred failure in Chinese", async () => {
  const page = await failuresPage([{ failure: "The user corrected the agent.", correction: "不对" }], {
    locale: "zh-CN",
  });
  await page.locator("details.cause summary").click();
  await sees(page, "Job 0");
  expect(await page.getByText("用户纠正了智能体。").count()).toBe(2);
});
