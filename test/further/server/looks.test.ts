import { it } from "vitest";
import { scratch, workspaceOn } from "../../support/scratch.js";
import { go, inspect, openPage, sees, serve } from "./browser.js";
import { seededLibrary } from "./seed.js";

const looks = {
  "en-light": { deviceScaleFactor: 1.5 },
  "zh-dark": { locale: "zh-CN", colorScheme: "dark" },
  phone: { viewport: { width: 390, height: 844 } },
};

it.each(Object.keys(looks))("every page is accessible and fits: %s", async (look) => {
  const { workspace } = await seededLibrary();
  const page = await openPage(await serve(workspace), looks[look]);
  const views = {
    activity: ["activity", "分析 feedback.csv"],
    library: ["library", "meeting-minutes"],
    skill: ["library?skill=math-modeling", "拟合并回测"],
    runs: ["runs", "负面 71 条"],
    failures: ["runs?tab=failures", "drop reverted commits"],
    review: ["review", "Drop what was reverted"],
    decided: ["review?tab=decided", "促销月单独标出"],
    cleanup: ["review?tab=cleanup", /idle skills|闲置技能/i],
  };
  for (const [name, [address, text]] of Object.entries(views)) {
    await go(page, address);
    await sees(page, text);
    await inspect(page, `${name}-${look}`);
  }
  await go(page, "try");
  await page.locator("textarea").fill("先清洗数据，再帮我建个模型预测销量");
  await page.keyboard.press("Enter");
  await sees(page, "data-cleaning");
  await inspect(page, `try-${look}`);
});

it("says what to do next on every empty page", async () => {
  const server = await serve(workspaceOn(scratch()));
  await inspect(await openPage({ url: server.url }), "sign-in");
  const page = await openPage(server);
  const advice = {
    activity: "repertoire install",
    "activity?tab=marks": "No marks yet",
    library: "repertoire new",
    try: "repertoire eval",
    runs: "repertoire run start",
    "runs?tab=failures": "repertoire import",
    review: "repertoire learn",
    "review?tab=cleanup": "Nothing to clean up",
  };
  for (const [address, text] of Object.entries(advice)) {
    await go(page, address);
    await sees(page, text);
    await inspect(page, `empty-${address.replace(/\W+/g, "-")}`);
  }
});
