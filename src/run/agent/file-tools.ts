import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { failed, invalid, notFound } from "../../base/errors.js";
import { decodeText, writeAtomically } from "../../base/files.js";
import { forModel } from "../../base/messages/catalogue.js";
import { isHiddenPath, isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { SET_UP_FILES } from "../../hosts/registry.js";
import { pageOf } from "../references.js";
import { type AgentTool, defineTool } from "../tool.js";
import { messages } from "./messages.js";
import { type Approve, requirePermission } from "./permission.js";

const LARGEST_FILE = 256 * 1024 * 1024;
const ENTRIES_LISTED = 500;

/** Tools that read and write inside the working folder, and nowhere else. */
export function fileTools(environment: Environment, approve: Approve): AgentTool[] {
  const top = realpathSync(environment.cwd);
  const path = z.string().describe("From the working folder.");

  function locate(asked: string): { real: string; shown: string } {
    const real = followLinks(resolve(top, asked));
    const home = followLinks(environment.home);
    if (isInside(top, real) && (isInside(home, top) || !isInside(home, real))) {
      return { real, shown: relative(top, real).replaceAll(sep, "/") || "." };
    }
    throw invalid(forModel(`"${asked}" is outside the working folder. Read a skill's files with skill_control.`));
  }

  const readFile = defineTool({
    name: "read_file",
    description: "Reads a text file in the working folder.",
    input: z.object({
      path,
      offset: z.coerce.number().int().min(0).max(1e9).optional().describe("The character to start at."),
    }),
    async execute({ path: asked, offset = 0 }) {
      const { real, shown } = locate(asked);
      const stats = statSync(real, { throwIfNoEntry: false });
      if (!stats?.isFile()) throw notFound(forModel(`There is no file "${shown}".`));
      if (stats.size > LARGEST_FILE) throw failed(forModel(`${shown} is over 256 MB. Use a script on it.`));
      if (isHiddenPath(shown)) await requirePermission(approve, "read", messages.read({ path: shown }));
      const whole = decodeText(readFileSync(real), shown);
      const { text, nextOffset } = pageOf(whole, offset, environment.settings.maxResultCharacters);
      const more = `\n[The file has ${whole.length} characters, and goes on at offset ${nextOffset}.]`;
      return nextOffset === undefined ? text || "[Empty]" : text + more;
    },
  });

  const writeFile = defineTool({
    name: "write_file",
    description: "Writes a whole text file in the working folder, in place of any that is there.",
    input: z.object({ path, content: z.string() }),
    async execute({ path: asked, content }) {
      const { real, shown } = locate(asked);
      if (shown.split("/").some((part) => SET_UP_FILES.includes(part.toLowerCase()))) {
        throw invalid(forModel(`${shown} belongs to the project's set-up, and is not yours to write.`));
      }
      const existing = statSync(real, { throwIfNoEntry: false });
      if (existing && !existing.isFile()) throw invalid(forModel(`${shown} is not a file.`));
      const action = (existing ? messages.overwrite : messages.write)({ path: shown, length: content.length });
      await requirePermission(approve, "write", action);
      mkdirSync(dirname(real), { recursive: true });
      writeAtomically(real, content, { mode: 0o666 });
      return `Wrote ${shown}.`;
    },
  });

  const listFiles = defineTool({
    name: "list_files",
    description: "Lists a folder in the working folder.",
    input: z.object({ path: path.optional() }),
    execute({ path: asked = "." }) {
      const entries = readdirSync(locate(asked).real, { withFileTypes: true });
      const names = entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : "")).sort();
      const more = names.length > ENTRIES_LISTED ? [`[and ${names.length - ENTRIES_LISTED} more]`] : [];
      return [...names.slice(0, ENTRIES_LISTED), ...more].join("\n") || "[Empty]";
    },
  });

  return [readFile, writeFile, listFiles];
}

/** The real path of something that may not exist yet. A link that leads nowhere is an error. */
function followLinks(path: string): string {
  let existing = path;
  while (!lstatSync(existing, { throwIfNoEntry: false }) && dirname(existing) !== existing)
    existing = dirname(existing);
  return join(realpathSync(existing), relative(existing, path));
}
