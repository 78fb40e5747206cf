import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test may see the settings, skills or keys of the person who runs it.
const home = realpathSync(mkdtempSync(join(tmpdir(), "repertoire-home-")));
const personal = /^(REPERTOIRE_|CLAUDE|CODEX|GEMINI|CURSOR|OPENCODE|COPILOT|ANTHROPIC|OPENAI|DEEPSEEK|XDG_)/;
for (const name of Object.keys(process.env)) if (personal.test(name)) delete process.env[name];
for (const name of ["LC_ALL", "LC_MESSAGES", "LANGUAGE"]) delete process.env[name];
process.env.LANG = "C.UTF-8";
process.env.HOME = home;
process.env.USERPROFILE = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
