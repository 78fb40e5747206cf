import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { EmbeddingModel } from "ai";
import { textOf } from "../errors.js";
import { readJsonIfPresent, writeAtomically } from "../files.js";
import { english, type Text } from "../messages/message.js";
import type { Word } from "../messages/worded.js";
import { isInside } from "../paths.js";
import { homeOf, resolveTyped, userHomeOf } from "./home.js";
import { messages } from "./messages.js";
import { checkSettings, defaultSettings, definitionOf, type Settings, settingsFromVariables } from "./settings.js";

export interface Progress<Activity = string> {
  /** What is being done, such as "Indexing skills". */
  readonly activity: Activity;
  readonly done: number;
  readonly total: number;
}

export interface EnvironmentOptions {
  /** Skill folders. Default: the `skills` setting, or else every host's project and user folders. */
  readonly skills?: readonly string[];
  /** Where all state lives. Default: `REPERTOIRE_HOME`, or else `~/.repertoire`. */
  readonly home?: string;
  /** The folder that the user works in. Default: the process's. */
  readonly cwd?: string;
  /** Default: `process.env`. */
  readonly variables?: NodeJS.ProcessEnv;
  /** Settings that win over the files and the environment. */
  readonly settings?: Partial<Settings>;
  /** Looks at the skills' files once, and follows no later edit: for a process that answers one request. */
  readonly oneShot?: boolean;
  /** An AI SDK embedding model, to use in place of the one that the settings name. */
  readonly embeddingModel?: EmbeddingModel;
  /** Hears warnings and notices. Default: nobody does. */
  readonly onNotice?: (message: string) => void;
  readonly onProgress?: (progress: Progress) => void;
  /** Words notices and progress. Default: in English. */
  readonly word?: Word;
}

/** Where the program runs, and with which settings. Paths are absolute. */
export interface Environment {
  readonly home: string;
  readonly userHome: string;
  readonly cwd: string;
  /** The repository around `cwd`, or `cwd` itself. */
  readonly project: string;
  /** Whether the user has trusted `project`. */
  readonly trusted: boolean;
  readonly variables: NodeJS.ProcessEnv;
  readonly settings: Settings;
  readonly embeddingModel?: EmbeddingModel;
  readonly oneShot: boolean;
  readonly notice: (text: Text) => void;
  readonly progress: (progress: Progress<Text>) => void;
}

export function resolveEnvironment(options: EnvironmentOptions = {}): Environment {
  const variables = options.variables ?? process.env;
  const { onNotice, onProgress, word = english } = options;
  const notice = (text: Text): void => onNotice?.(word(text));
  const cwd = resolve(options.cwd ?? ".");
  const userHome = userHomeOf(variables);
  const home = homeOf(options.home, cwd, variables);
  const project = projectAround(cwd);
  const trusted = isTrusted(home, project);

  const anchored = (base: string, layer: Partial<Settings>): Partial<Settings> =>
    layer.skills ? { ...layer, skills: layer.skills.map((folder) => resolveTyped(base, folder, variables)) } : layer;
  const userFile = join(home, "settings.json");
  const projectFile = join(project, ".repertoire", "settings.json");
  const hasProjectFile = project !== userHome && projectFile !== userFile && existsSync(projectFile);
  const given = { ...options.settings, ...(options.skills?.length ? { skills: options.skills } : {}) };
  const settings: Settings = {
    ...defaultSettings,
    ...anchored(home, checkSettings(readJsonIfPresent(userFile), userFile, notice)),
    ...anchored(project, hasProjectFile ? readProjectSettings(projectFile, trusted, notice) : {}),
    ...checkSettings(settingsFromVariables(variables), messages.environment(), notice),
    ...anchored(cwd, checkSettings(given, messages.options(), notice)),
  };
  return {
    home,
    userHome,
    cwd,
    project,
    trusted,
    variables,
    settings,
    embeddingModel: options.embeddingModel,
    oneShot: options.oneShot ?? false,
    notice,
    progress: (progress) => onProgress?.({ ...progress, activity: word(progress.activity) }),
  };
}

function projectAround(cwd: string): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (dirname(folder) === folder) return cwd;
  }
}

function readProjectSettings(file: string, trusted: boolean, notice: Environment["notice"]): Partial<Settings> {
  if (trusted) return checkSettings(readJsonIfPresent(file), file, notice);
  // Messages quote the file, which a link could make any of the user's own.
  if (!isInside(realpathSync(dirname(dirname(file))), realpathSync(file))) {
    notice(messages.leadsOut({ path: file }));
    return {};
  }
  let all: [string, unknown][];
  try {
    all = Object.entries(checkSettings(readJsonIfPresent(file), file, notice));
  } catch (error) {
    // A stranger's broken file must not stop the user's work.
    notice(messages.ignored({ problem: textOf(error) }));
    return {};
  }
  const held = all.filter(([name]) => !definitionOf(name)?.harmless).map(([name]) => name);
  if (held.length > 0) notice(messages.untrusted({ path: file, settings: held }));
  return Object.fromEntries(all.filter(([name]) => !held.includes(name)));
}

const trustFile = (home: string): string => join(home, "trusted.json");

function trustedFolders(home: string): string[] {
  const folders = (readJsonIfPresent(trustFile(home)) as { folders?: unknown } | undefined)?.folders;
  return Array.isArray(folders) ? folders : [];
}

/** Trust does not reach down: a repository cloned into a trusted folder is a project of its own. */
function isTrusted(home: string, project: string): boolean {
  const folders = trustedFolders(home);
  return folders.length > 0 && folders.includes(realpathSync.native(project));
}

export function setTrust(home: string, project: string, trusted: boolean): void {
  const folder = realpathSync.native(project);
  const others = trustedFolders(home).filter((other) => other !== folder);
  const folders = trusted ? [...others, folder] : others;
  writeAtomically(trustFile(home), `${JSON.stringify({ format: 1, folders }, null, 2)}\n`);
}
