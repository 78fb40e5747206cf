import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { spawnServer } from "../../support/serve.js";

let browser: Awaited<ReturnType<typeof chromium.launch>>;

beforeAll(async () => {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
});
afterAll(() => browser.close());

/** The variables that give a command the embedding model. */
export const withModel = { REPERTOIRE_MODELS: process.env.TEST_MODELS };

/** The built `serve` on a workspace's skills and home. */
export async function serve({ settings, home }, env = {}) {
  const server = await spawnServer(["--skills", settings.skills[0], "--home", home], { USER: "maintainer", ...env });
  onTestFinished(() => server.stop());
  return server;
}

/** A page that fails the test if it throws, breaks the content policy, or asks another site for anything. */
export async function openPage({ url, token }, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 895 }, locale: "en", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(token ? `${url}/#token=${token}` : url);
  return page;
}

export async function pageAs(server, name, role) {
  const { token } = (await server.call("/api/tokens/create", { name, role })).json;
  return openPage({ url: server.url, token });
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Presses a button, confirms, and waits for the server to agree. */
export async function act(page, name) {
  await button(page, name).first().click();
  await button(page.getByRole("dialog"), name).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export const go = (page, address) => page.goto(new URL(`#/${address}`, page.url()).href);

/** Waits until the page shows a text, and fails if it never does. */
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** Checks accessibility, contrast included, and that nothing sticks out sideways. */
export async function inspect(page, name) {
  await page.waitForFunction(() => !document.querySelector(".loading"));
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${id}: ${html}`));
  expect.soft(found).toEqual([]);
  expect.soft(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), name).toBeLessThanOrEqual(0);
}
