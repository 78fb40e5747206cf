import type { NewTask } from "./task.js";

const NAMES_THE_SKILL = /^\W*(?:missing.(?:step|knowledge)|wrong.order|缺少?(?:步骤|知识)|顺序错误)/i;

/** A cause that the record itself gives outranks what its error looks like. */
export function blamesEnvironment({ rootCause, failure, actions }: NewTask): boolean {
  if (NAMES_THE_SKILL.test(rootCause ?? "")) return false;
  if (rootCause) return /^\W*(?:environment|环境)/i.test(rootCause) || looksEnvironmental(rootCause);
  const last = actions?.at(-1);
  return looksEnvironmental(failure ?? "") || (last?.failed === true && looksEnvironmental(last.result ?? ""));
}

const SIGNS = new RegExp(
  [
    String.raw`\b(?:timed[ -]out|time-?out (?:error|after|exceeded|while|waiting)|(?:request|connection|read|gateway|api|network) time-?out|TimeoutError|deadline exceeded)\b`,
    String.raw`^\W*time-?out\W*$`,
    String.raw`\b(?:rate[ _-]?limit(?:ed|_error|Error| exceeded| reached| hit)|too many requests|quota (?:exceeded|exhausted|reached)|(?:exceeded|insufficient|out of)[\w ]{0,20}[ _]quota|overloaded|outage)\b`,
    String.raw`\b(?:service unavailable|temporarily unavailable|bad gateway|internal server error|connection (?:refused|reset|error)|network (?:error|is unreachable)|could not resolve host|(?:server|service|api|database) (?:is|was) (?:down|unavailable))\b`,
    String.raw`\b(?:permission denied|access denied|unauthorized|invalid api key|command not found|no space left|out of memory)\b`,
    String.raw`\b(?:ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EACCES|EPERM|ENOSPC)\b`,
    String.raw`\b(?:http|status|error|code|returned)[ :]{1,3}(?:401|403|429|50[0234]|529)\b`,
    "超时|限流|配额(?:不足|用尽|已用完|耗尽)|额度(?:不足|用尽|已用完)|服务(?:暂时)?不可用|宕机|网络(?:错误|异常|中断|故障)|连接(?:失败|被拒绝)|没有权限|权限不足|磁盘已满",
  ].join("|"),
  "i",
);

/** Whether a failure's text tells of an outage, a quota, a permission or a missing program. */
export function looksEnvironmental(failure: string): boolean {
  return SIGNS.test(failure);
}
