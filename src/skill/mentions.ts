import { posix } from "node:path";

export interface NamedFiles {
  /** Paths from the skill's folder, with forward slashes. */
  readonly scripts: string[];
  readonly references: string[];
}

const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|bash|zsh|rb|pl|ps1|r|php|lua)$/i;
const DOCUMENT = /\.(?:md|txt|json|ya?ml|csv|toml)$/i;
const SKILL_FOLDER = /(?:\{\{?\s*base_?dir\s*\}?\}|\$\{?\w*SKILL_\w+\}?|[<{]skill[\w -]{0,12}[>}])"?[\\/]/gi;
const CONVENTIONAL =
  /(?<![\w./~$-])(?:\.\/)?((?:scripts|references?|assets)\/[\p{L}\p{N}_./@+-]{1,200}?\.[a-z\d]{1,8})(?![\w/-]|\.[a-z\d])/giu;
const LINK = /\]\((?:<([^<>\n]{1,200})>|([^\s()<>]{1,200}))(?: "[^"\n]{0,200}")?\)/g;
const CODE_BLOCK = /^[ \t]*```[^\n]*\n.*?^[ \t]*```/gms;

/**
 * The scripts and references that a text names: paths under `scripts/`, `references/` and `assets/`, and relative
 * links. Given the skill's `files`, it also finds those named by another path or by their file name alone.
 */
export function namedFiles(text: string, files: readonly string[] = []): NamedFiles {
  const plain = text.replace(SKILL_FOLDER, " ").replaceAll("\\_", "_").replaceAll("\\", "/");
  const paths = [...plain.matchAll(CONVENTIONAL)].map((match) => match[1]!);
  for (const match of plain.replace(CODE_BLOCK, "").matchAll(LINK)) {
    const target = (match[1] ?? match[2]!).split("#")[0]!.replaceAll("%20", " ");
    if (/^[^/:~${}*][^:${}*]*\.[a-z\d]{1,8}$/i.test(target)) paths.push(target);
  }
  for (const file of files) {
    const name = posix.basename(file);
    if (!name.includes(".") && name === file) continue;
    const unique = (): boolean => files.every((other) => other === file || posix.basename(other) !== name);
    if (hasWord(plain, file) || (name.includes(".") && hasWord(plain, name) && unique())) paths.push(file);
  }
  const own = [...new Set(paths.map(posix.normalize))].filter((path) => !/^\.\.\/|^skill\.md$/i.test(path));
  const isScript = (path: string): boolean =>
    path.startsWith("scripts/") ? !DOCUMENT.test(path) : SCRIPT.test(path) && !/^(?:references?|assets)\//.test(path);
  return { scripts: own.filter(isScript), references: own.filter((path) => !isScript(path)) };
}

/** The known tools that a text names, spelled as in `known`. `Bash` names `Bash(git log:*)`. */
export function namedTools(text: string, known: readonly string[]): string[] {
  const plain = text.replaceAll("\\_", "_").replace(/[\w.-]{0,80}\/[\w./-]{0,200}\.[a-z]{1,5}\b/g, " ");
  const lower = plain.toLowerCase();
  return [...new Set(known)].filter((tool) => {
    const name = tool.split("(")[0]!.trim();
    if (!name) return false;
    if (hasWord(plain, name)) return true;
    // "read the file" does not name the tool Read, but `read` and "websearch" are no ordinary words.
    const lowered = name.toLowerCase();
    if (/[a-z][A-Z]|[_.-]/.test(name) ? hasWord(lower, lowered) : lower.includes(`\`${lowered}\``)) return true;
    const short = /^mcp__.+__(.+_.+)$/.exec(name)?.[1];
    return short !== undefined && hasWord(plain, short);
  });
}

/** Chinese has no spaces, so only ASCII neighbours make a match part of a longer word. */
function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const after = text.slice(at + word.length, at + word.length + 2);
    if (!/[\w-]/.test(text[at - 1] ?? "") && !/^(?:\w|-\w)/.test(after)) return true;
  }
  return false;
}
