import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, relative } from "node:path";
import { readBytesIfPresent } from "../../base/files.js";
import type { SkillProfile } from "../../library/catalog.js";

/** Each technology's names, and the files that show it at a project's top. One with no files is a dependency. */
const TECHNOLOGIES: readonly (readonly [names: string, files?: RegExp])[] = [
  ["javascript typescript js ts node nodejs npm bun deno jest vitest", /^(?:package|deno)\.json$/],
  ["python py pytest", /^(?:pyproject\.toml|requirements.*\.txt|setup\.py|Pipfile)$|\.py$/],
  ["go golang", /^go\.(?:mod|work)$/],
  ["rust cargo", /^Cargo\.toml$/],
  ["java kotlin spring springboot maven gradle android", /^(?:pom\.xml|(?:build|settings)\.gradle.*)$/],
  ["csharp dotnet", /\.(?:csproj|slnx?)$/],
  ["cpp cmake", /^(?:CMakeLists\.txt|meson\.build)$/],
  ["swift swiftui ios xcode", /^Package\.swift$|\.xcodeproj$|^ios$/],
  ["php laravel wordpress symfony", /^composer\.json$/],
  ["ruby rails", /^Gemfile$/],
  ["flutter dart", /^pubspec\.yaml$/],
  ["elixir phoenix", /^mix\.exs$/],
  ["docker dockerfile", /^(?:Dockerfile|(?:docker-)?compose\.ya?ml)/],
  ["terraform", /\.tf$|^terraform$/],
  ...["react", "vue nuxt nuxtjs", "svelte", "angular", "next nextjs", "nestjs", "django", "fastapi", "flask"].map(
    (names) => [names] as const,
  ),
];
const MANIFESTS = ["package.json", "pyproject.toml", "requirements.txt"];
/** Where projects of several languages keep their parts. */
const PARTS = ["", "web", "frontend", "client", "app", "backend", "server", "api"];
/** In a skill's name these are more often ordinary words. */
const AMBIGUOUS = new Set(["go", "next", "spring", "node"]);

const BY_NAME = new Map(
  TECHNOLOGIES.flatMap(([names]) => names.split(" ").map((name) => [name, names.split(" ")[0]!])),
);

/** The technologies that a project uses, each by its first name. Empty if none is recognised. */
export function stackOf(project: string): Set<string> {
  const folders = PARTS.map((part) => join(project, part)).filter((folder) => existsSync(join(folder, "/")));
  const files = folders.flatMap((folder) => readdirSync(folder));
  const manifests = folders
    .flatMap((folder) => MANIFESTS.map((name) => readBytesIfPresent(join(folder, name))?.toString() ?? ""))
    .join("\n");
  const isUsed = ([names, pattern]: (typeof TECHNOLOGIES)[number]): boolean =>
    pattern
      ? files.some((file) => pattern.test(file))
      : new RegExp(`^\\W*${names.split(" ")[0]}\\b`, "im").test(manifests);
  return new Set(TECHNOLOGIES.filter(isUsed).map(([names]) => names.split(" ")[0]!));
}

/** 1 if a skill is named for a technology of the stack, -1 if only for others, and 0 if nothing is known. */
export function stackFit(key: string, stack: ReadonlySet<string>): number {
  if (stack.size === 0) return 0;
  const named = key.split(/[-:@]/).filter((word) => BY_NAME.has(word));
  if (named.some((word) => stack.has(BY_NAME.get(word)!))) return 1;
  return named.some((word) => !AMBIGUOUS.has(word)) ? -1 : 0;
}

const FILE =
  /(?<![\w:/.\\-])(?:[a-z]:)?[\w.~/\\-]*(?:[/\\][\w.-]*\.[a-z]\w{0,9}|\w\.(?!com|org|net|io|js\b(?<=[A-Z]\w+\.js))[a-z]{2,6})\b(?![/(])/gi;
const MOST_FILES = 20;

/** The files that a text names. */
export const filesIn = (text: string): string[] => (text.match(FILE) ?? []).slice(0, MOST_FILES);

/** Whether a skill that is limited to some paths applies to one of these files. Undefined if there is no telling. */
export function appliesTo({ paths }: SkillProfile, files: readonly string[], project: string): boolean | undefined {
  if (paths.length === 0 || files.length === 0) return undefined;
  const picomatch = createRequire(import.meta.url)("picomatch") as typeof import("picomatch");
  const matches = (file: string, glob: string): boolean => {
    const last = glob.slice(glob.lastIndexOf("/") + 1);
    // People name a file without its folder, and a glob without a folder applies in all of them.
    if (!file.includes("/") || last === glob) return picomatch(last || "*", { dot: true })(file.replace(/.*\//, ""));
    return picomatch([glob, `${glob.replace(/\/$/, "")}/**`], { dot: true })(file);
  };
  return files
    .map((file) => (isAbsolute(file) ? relative(project, file) : file).replaceAll("\\", "/").replace(/^\.\//, ""))
    .some((file) => paths.some((glob) => matches(file, glob.replace(/^\.?\//, ""))));
}
