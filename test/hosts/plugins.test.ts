import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, vi } from "vitest";
import { packageVersion } from "../../src/base/package-files.js";
import { shippedPluginFiles } from "../../src/install/plugin-files.js";
import { scratch } from "../support/scratch.js";

// After a change of the version, the hooks or a shipped skill, `--update` writes these files again.
it.each(shippedPluginFiles())("has $to as the hosts' definitions give it", async ({ to, text }) => {
  await expect(text).toMatchFileSnapshot(resolve(to));
});

it("tells the user once a session that it is building, and then that it failed, and fails no prompt", async () => {
  const manifest = { version: packageVersion(), scripts: { prepare: "exit 3" } };
  const [source, user] = [scratch({ "package.json": JSON.stringify(manifest) }), scratch()];
  cpSync("plugin", join(source, "plugin"), { recursive: true });
  const hook = (hook_event_name, LANG = "C") => {
    const env = { HOME: user, USERPROFILE: user, LANG, PATH: process.platform === "win32" ? "" : "/usr/bin:/bin" };
    const words = [join(source, "plugin", "start.cjs"), "gemini", "hook"];
    return JSON.parse(execFileSync(process.execPath, words, { env, input: JSON.stringify({ hook_event_name }) }));
  };
  expect(hook("SessionStart").systemMessage).toMatch(/building|could not build/);
  expect(hook("BeforeAgent")).toEqual({});
  await vi.waitUntil(() => existsSync(join(user, ".repertoire", "build", "failed")), 60_000);
  expect(hook("SessionStart").systemMessage).toContain(join(user, ".repertoire", "build", "build.log"));
  expect(hook("SessionStart", "zh_CN.UTF-8").systemMessage).toContain("构建失败");
});
