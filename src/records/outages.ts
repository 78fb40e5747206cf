import { simplified } from "../base/chinese.js";
import type { NewTask } from "./task.js";

const NAMES_THE_SKILL = /^\W*(?:missing.(?:step|knowledge)|wrong.order|缺少?(?:步骤|知识)|顺序错误)/i;

/** A cause that the record itself gives outranks what its error looks like. */
export function blamesEnvironment({ rootCause, failure, actions }: NewTask): boolean {
  if (NAMES_THE_SKILL.test(rootCause ?? "")) return false;
  if (rootCause) return /^\W*(?:environment|环境)/i.test(rootCause) || looksEnvironmental(rootCause);
  return looksEnvironmental(failure ?? "") || endsInOutage(actions);
}

const GOING_WITHOUT =
  /\b(?:skip|leave (?:it|that|out)|later|don['’]?t (?:bother|retry))\b|跳[过過]|先[别別不]|不用[管再]|回[头頭]再/i;

/** Whether the user's words tell of an outage, or have the agent go without what one just stopped. */
export function answersOutage(words: string, actions: NewTask["actions"]): boolean {
  return looksEnvironmental(words) || (endsInOutage(actions) && GOING_WITHOUT.test(words));
}

function endsInOutage(actions: NewTask["actions"]): boolean {
  const last = actions?.at(-1);
  return last?.failed === true && looksEnvironmental(last.result ?? "");
}

const SERVICE =
  "server|service|api|database|db|registry|site|network|internet|vpn|proxy|cluster|staging|ci|github|gitlab|npm|pypi";
const DOWN =
  "(?: is| are| was| were|['’]s| went| seems(?: to be)?) (?:still |currently )?(?:down|offline|unavailable|unreachable)";

const SIGNS = new RegExp(
  [
    String.raw`\b(?:timed[ -]out|time-?out (?:error|after|exceeded|while|waiting)|(?:request|connection|read|gateway|api|network) time-?out|TimeoutError|deadline exceeded)\b`,
    String.raw`^\W*time-?out\W*$`,
    String.raw`\b(?:rate[ _-]?limit(?:ed|_error|Error| exceeded| reached| hit)|too many requests|quota (?:exceeded|exhausted|reached)|(?:exceeded|insufficient|out of)[\w ]{0,20}[ _]quota|overloaded|outage)\b`,
    String.raw`\b(?:service unavailable|temporarily unavailable|bad gateway|internal server error|connection (?:refused|reset|error)|network (?:error|is unreachable)|could not resolve host)\b`,
    String.raw`\b(?:(?:${SERVICE})s?${DOWN}|(?:down|offline|closed) for maintenance|\w+${DOWN} (?:today|right now|at the moment))\b(?! (?:by )?\d+ ?%)`,
    String.raw`\b(?:permission denied|access denied|unauthorized|invalid api key|command not found|no space left|out of memory)\b`,
    String.raw`\b(?:ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EACCES|EPERM|ENOSPC)\b`,
    String.raw`\b(?:http|status|error|code|returned)[ :]{1,3}(?:401|403|429|50[0234]|529)\b`,
    "超时|限流|配额(?:不足|用尽|已用完|耗尽)|额度(?:不足|用尽|已用完)|服务(?:暂时)?不可用|宕机|网络(?:错误|异常|中断|故障)|连接(?:失败|被拒绝)|没有权限|权限不足|磁盘已满",
    "(?:服务器?|仓库|源|网站|网络|接口|数据库|平台|环境|[a-z] ?)(?:今天|现在|暂时|又|还)*(?:挂了|连不上|不可用|正?在维护|维护中)|断网",
  ].join("|"),
  "gi",
);

const CLAUSE_BREAK = /[.!?;:,]\s|[\n，。！？；：]|\b(?:because|due to|since|but)\b|因为|由于|导致/i;
const CLAUSE_REACH = 120;
/** In the clause of a sign, these show that the work deals with such a failure, and not that it met one. */
const WORK_ABOUT_IT = new RegExp(
  [
    String.raw`\b(?:(?<!went )wrong(?:ly)?|incorrect(?:ly)?|inaccurate)\b(?! (?:api |access )?(?:key|token|password|credentials))`,
    String.raw`\b(?:omit(?:s|ted)?|le(?:aves?|ft) out|miss(?:es|ed)|forg[eo]ts?|ignore[sd]|mention(?:s|ed)?|describe[sd]?|explain(?:s|ed)?|blame[sd]|claim(?:s|ed)|typo)\b`,
    String.raw`\b(?:(?:report|summary|post-?mortem|draft|answer) (?:says|said|lists|gives|lacks|has no)|(?:of|about) (?:the|this|that) outage)\b`,
    String.raw`\b(?:outage|denied|limit(?:ed)?) (?:report|summary|post-?mortem|timeline|notice|page|handling)\b|^\W*(?:if|whenever|in case|when .* (?:is|are))\b`,
    "[写说搞弄算]错|写成|不对|有误|漏[了掉]|遗漏|忘[了记]|没有?(?:提|写|说明|解释)|(?:超时|限流|宕机|故障)的?(?:原因|报告|复盘|时间线|逻辑|处理)|^如果|^万一",
  ].join("|"),
  "i",
);

/** Whether a failure's text tells of an outage, a quota, a permission or a missing program. */
export function looksEnvironmental(failure: string): boolean {
  const text = simplified(failure);
  return [...text.matchAll(SIGNS)].some(({ 0: sign, index }) => {
    const before = text
      .slice(Math.max(0, index - CLAUSE_REACH), index)
      .split(CLAUSE_BREAK)
      .at(-1);
    const [after] = text.slice(index + sign.length, index + CLAUSE_REACH).split(CLAUSE_BREAK);
    return !WORK_ABOUT_IT.test(before + sign + after);
  });
}
