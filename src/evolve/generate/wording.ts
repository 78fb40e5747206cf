import { posix } from "node:path";
import { isChineseProse } from "../../base/chinese.js";
import { termSetOf } from "../../load/keywords/terms.js";
import { coverage, isFileName } from "./locate.js";
import type { PatchTarget } from "./target.js";

const isIdentifier = (name: string): boolean => /^[\w./:-]+$/.test(name) && !/^[A-Z][a-z]+$/.test(name);

/** With a capital and a full stop. */
export function sentence(text: string): string {
  const capital = text.replace(/^[a-z](?=[a-z]*(?:[ ,:]|\.\s|$))/, (letter) => letter.toUpperCase());
  return /[.!?。！？]["”]?$/.test(capital) ? capital : capital + (isChineseProse(capital) ? "。" : ".");
}

/** The sentence that tells an agent to do an action, with the script that is for it if no step names that yet. */
export function instruction(target: PatchTarget, action: string): string {
  const path = target.files.map(({ path }) => path).find((path) => `/${path}`.endsWith(`/${action}`));
  const script = path || /\.[a-z]{1,4}\b/.test(action) ? undefined : unusedScriptFor(target, action);
  const beside = script ? (target.chinese ? `（\`${script}\`）` : ` (\`${script}\`)`) : "";
  if (!isIdentifier(action)) return sentence(action.replace(/[.。]$/, "") + beside);
  const reads = isFileName(action) && /\.(?:md|txt|json|ya?ml|csv)$/.test(action);
  const named = `\`${path ? path + argumentsOf(target, path) : action}\`${beside}`;
  return target.chinese ? `${reads ? "阅读" : "执行"} ${named}。` : `${reads ? "Read" : "Run"} ${named}.`;
}

/** The arguments that a script's own usage line gives, such as ` FILE [COLUMN]`. */
function argumentsOf({ files }: PatchTarget, path: string): string {
  const head = files.find((file) => file.path === path)!.content.toString("utf8", 0, 1_000);
  const usage = /(?:usage|用法)[:：].*/i.exec(head)?.[0].split(posix.basename(path))[1] ?? "";
  return /^(?: (?:[A-Z_]+\b|\[[\w =.-]+\]|<[\w -]+>|--[a-z-]+)){0,8}/.exec(usage)![0];
}

function unusedScriptFor({ files, text }: PatchTarget, action: string): string | undefined {
  const words = termSetOf(action);
  const fitting = files.filter(({ path }) => {
    const { base, name } = posix.parse(path);
    return path.startsWith("scripts/") && !text.includes(base) && coverage(termSetOf(name), words) === 1;
  });
  return fitting.length === 1 ? fitting[0]!.path : undefined;
}

/** An instruction that names its own position, for when no step number gives it. */
export function placed(target: PatchTarget, text: string, relation: "before" | "after", anchor: string): string {
  const named = isIdentifier(anchor) ? `\`${anchor}\`` : anchor;
  if (target.chinese || isChineseProse(text)) {
    const spaced = isChineseProse(named) ? named : ` ${named} `;
    return `在${spaced}${relation === "before" ? "之前" : "之后"}：${text}`;
  }
  return `${relation === "before" ? "Before" : "After"} ${named}: ${text}`;
}
