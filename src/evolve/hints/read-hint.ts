import { bilingual } from "../../base/chinese.js";
import { oneLine } from "../../base/text.js";
import { clausesOf, instructionIn } from "./clauses.js";

/** What a person's words ask of a skill. `text` is those words, whole but for their tone. */
export type Hint = Readonly<{ text: string } & Request>;

type Request =
  /** It asks for nothing: a fact, a complaint or a question. */
  | { kind: "remark" }
  | { kind: "prohibition"; action: string }
  | { kind: "error-rule"; rule: string }
  | { kind: "synonyms"; synonyms: readonly string[] }
  | { kind: "replace"; old: string; replacement: string }
  | { kind: "swap"; one: string; other: string }
  | { kind: "order"; steps: readonly string[] }
  | StepRequest;

export interface StepRequest {
  /**
   * `add` and `move` say outright how to edit the skill. `sequence` says no more than that an action comes at a
   * position. `instruction` is anything else to do.
   */
  readonly kind: "add" | "move" | "sequence" | "instruction";
  readonly action: string;
  readonly position?: Position;
  /** It has words that may turn its sense round, unless they are part of a step's title. */
  readonly isDoubtful?: boolean;
}

export type Position = Readonly<
  { relation: "before" | "after"; anchor: string; until?: string } | { relation: "first" | "last"; anchor?: undefined }
>;

type Groups = Readonly<Record<string, string | undefined>>;

/** Gives the named groups of the first of these patterns that matches. */
function firstMatch(...patterns: readonly (RegExp | string)[]): (text: string) => Groups | undefined {
  const compiled = patterns.map((pattern) => bilingual(pattern));
  return (text) => compiled.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
}

export const PROHIBITION = bilingual(
  /\b(?:never|avoid|refrain|cannot|(?:do|must|should|may|can)(?: not|n?['’]?t))\b|^(?:no|stop)\b/,
  /不[要用准準许能可得应该]|禁止|严禁|避免|勿|无需|(?<![分区类级特识性])别(?![的人名])/,
);
/** A negation, a condition or a judgement. With one, words are never taken for an edit. */
const QUALIFIER = bilingual(
  PROHIBITION,
  /\b(?:no|not|nor|neither|nothing|nobody|who|why|without|if|unless|except|when|only(?! after| then)|but|is|was|wrong|bad|fails|breaks)\b|n['’]t\b|\?/,
  /[不没未无非错若仅会谁？吗]|如果|只[有在]|失败|导致/,
);
const REASON = bilingual(/[\s,;.，；。]*(?:\b(?:because|so|otherwise|or else|to avoid)\b|因为|否则|不然|以免|以便).*/);

const matchSynonyms = firstMatch(/^(?:add (?:the )?synonyms?|(?:增加|添加|补充)同义词)[:：]?(?<list>.+)$/);
const matchErrorRule = firstMatch(
  /^(?:add (?:an? |to )?(?:error[ -]handling|error)(?: rule)?|(?:增加|添加|补充)(?:一条)?(?:错误|异常)处理(?:规则)?)[:：，,] ?(?<rule>.+)$/,
);
const CONDITION = bilingual(/^(?:(?:if|when|whenever|in case) |如果|若|当(?!前)|遇到)/);
const matchReplace = firstMatch(
  /^(?:replace|change) (?!the |an? |all )(?<old>.+?) (?:with|to|by) (?<text>.+)$/,
  /^(?:always )?use (?<text>.+?),? (?:instead of|rather than|not) (?<old>.+)$/,
  /^(?:把|将)(?<old>.+?)(?:改为|改成|换成|替换为|替换成)(?<text>.+)$/,
  /^要?使?用(?!户)(?<text>.+?)[，,]?(?:代替|替代|而不是|不要用)(?<old>.+)$/,
);
const matchSwap = firstMatch(
  /^(?:swap|exchange|(?:switch|reverse) the order of) (?:the order of )?(?<one>.+?) (?:and|with) (?<other>.+)$/,
  /^(?:交换|调换|对调)(?<one>.+?)[和与、](?<other>.+?)(?:的?顺序)?$/,
  /^(?:把|将)?(?<one>.+?)[和与、](?<other>.+?)(?:的?顺序)?(?:交换|调换|对调|互换)(?:一下|顺序|位置)*$/,
);
const matchOrder = firstMatch(
  /^(?:reorder[^:]{0,20}|(?:change )?(?:the )?(?:correct )?order(?: should be| to)?|(?:[把将的]|正确|调整|步骤|执行)*顺序(?:应?(?:改为|调整为|为|是))?)[:：] ?(?<list>.+)$/,
  /^(?:[^:：]{0,20}(?:改为|调整为)[:：]?)?(?<list>(?:[^:：]+?(?:->|→)){2}.+)$/,
);

const TAIL = String.raw`(?:(?:\s*[:;,.]\s+|\s+(?=(?:so|because|to|that|which|by|using)\s)|\s*[：，；。])(?<tail>.+))?$`;
/** Tried in this order. The action stands before `next`, or in some `relation` to an `anchor`. */
const matchPosition = firstMatch(
  /^(?<add>add |insert |增加|添加|插入|新增|)(?:as )?(?:an? )?(?:new )?(?<next>step \d+|第.{1,3}步|步骤 ?\d+) ?[:：] ?(?<action>.+)$/,
  /^(?<relation>before|prior to|after) (?<anchor>.+?)[,:] (?<action>.+)$/,
  `^(?<action>.+?),? between (?<anchor>.+?) and (?<until>.+?)${TAIL}`,
  String.raw`^(?<action>.+?),? (?:right |just |immediately |directly )?(?<relation>before|prior to|ahead of|in front of|after|as(?= step \d)) (?<anchor>.+?)${TAIL}`,
  /^(?:first,? )?(?<action>.+?)(?: first)?,? (?:and )?(?:only )?then (?<next>.+)$/,
  `^(?:把|将)(?<action>.+?)(?:(?<add>[加插])|(?<move>[移挪放调提排换]))[动整入前]?[到在至](?<anchor>.+?)的?(?<relation>[之以]?[前后]面?)(?:执行|进行|运行)?${TAIL}`,
  /^在?(?<anchor>.+?)[和与、](?<until>.+?)(?:之间|中间)[，,：:]?(?<action>.+)$/,
  `^(?<action>.+?)[，,]?(?<move>应该?|应当|必须|要|需要)?(?:[放排]在|放到|在)(?<anchor>.+?)的?(?<relation>[之以]?[前后]面?)(?:执行|进行|运行|完成|做)?${TAIL}`,
  /^在?(?<anchor>.{2,40}?)的?(?<relation>[之以][前后]|(?<![当目提之最然先])[前后]面?(?=[，,：: ]|先|再|[增添插加补新]|[执运进]行|[应要需必]))[，,：:]?(?<action>.+)$/,
  /^(?:应该|必须|需?要)?先(?<action>.+?)[，,；]?(?:然后再?|再)(?<next>.+)$/,
);
const BEFORE = /^(?:before|prior to|ahead of|in front of|as)$|前/i;
const FIRST = bilingual(
  /,? (?:first|at the (?:very )?(?:start|beginning|top)(?: of the \w+)?|as (?:the|a) first step)(?=$|[:,] )|^first,? |(?<=^(?:add|insert) an? )first |^(?:首先|在?(?:最?开头|最前面?|一开始))，?/,
);
const LAST = bilingual(
  /,? (?:last|at the (?:very )?end(?: of the \w+)?|as (?:the|a) (?:last|final) step)(?=$|[:,] )|^finally,? |(?<=^(?:add|insert) an? )(?:final|last) |^在?(?:最后|末尾|结尾)，?/,
);
const IN_THE_SKILL = bilingual(
  / (?:in|into|to) the (?:workflow|skill|steps)\b|^在? ?(?:workflow|skill\.md|工作流程?|流程|技能) ?[中里]/,
);

const ADD = `^(?:(?:(?:(?:we|you|it|the (?:skill|workflow)) )?(?:should|must|needs? to) )?(?:add|insert|include|introduce|append|prepend):? |(?:应该?|需?要|必须|[先再])*(?:增加|添加|插入|加入|加上|补上|补充|新增|加)(?:一个|一条)? ?)`;
/** Only a step or a tool's name is added to the skill: "Add the license header" is something for the agent to do. */
const matchNewStep = firstMatch(
  String.raw`${ADD}(?:(?:an?|the|one) )?(?:(?:new|missing|extra|explicit|separate) )?step\b:? ?(?:(?:to|for|called|named) )?(?<action>.*)$`,
  `${ADD}(?:(?:an?|the) )?(?!no )(?<action>.+?) step(?<detail>:.+| (?:that|which|to|for|with|using) .+)?$`,
  `${ADD}(?:一步|新?步骤)[：:，]?(?<action>.*)$`,
  `${ADD}(?<action>.+?)(?:的|这一?个?)?(?:步骤|环节)(?<detail>[：:，（].*)?$`,
  String.raw`${ADD}\W?(?<action>\w+(?:[_./]\w+)+)\W?$`,
);
const matchMove = firstMatch(
  /^(?:move|put|place|reorder so that) (?<action>.+)$/,
  /^(?<action>.+) (?:must|should|has to|needs to) (?:come|go|run|happen|be (?:done|run))$/,
);

const unquoted = (text: string): string => text.trim().replace(/^["'`“‘「]([^"'`“”]+)["'`”’」]$/, "$1");

/**
 * Reads a record's hint or a user's correction, in English or Chinese.
 *
 * @param aboutSteps Whether the fault is known to lie in the steps, so that "If …" is a step and no error rule.
 */
export function readHint(words: string, aboutSteps = false): Hint {
  const text = instructionIn(clausesOf(words.replace(/^\s*(\d{1,2})(?:[.)] |、)/, "Step $1: ")));
  if (text === undefined) return { kind: "remark", text: oneLine(words) };
  const request = text.replace(IN_THE_SKILL, "").trim();
  const isRule = !aboutSteps && CONDITION.test(request);
  return { text, ...(editIn(request) ?? (isRule ? { kind: "error-rule", rule: text } : stepIn(request))) };
}

function editIn(text: string): Request | undefined {
  const listed = matchSynonyms(text)?.list;
  if (listed) return { kind: "synonyms", synonyms: listed.split(/[,，、]| and /).map(unquoted) };
  const rule = matchErrorRule(text)?.rule;
  if (rule) return { kind: "error-rule", rule };
  const replace = matchReplace(text);
  if (replace && !QUALIFIER.test(`${replace.old} ${replace.text}`)) {
    return { kind: "replace", old: unquoted(replace.old!), replacement: unquoted(replace.text!) };
  }

  const request = text.replace(REASON, "");
  if (QUALIFIER.test(request)) return undefined;
  const swap = matchSwap(request);
  if (swap) return { kind: "swap", one: unquoted(swap.one!), other: unquoted(swap.other!) };
  const steps = matchOrder(request)?.list?.split(/-+>|[→,，、]|\bthen\b/) ?? [];
  return steps.length > 1 ? { kind: "order", steps: steps.map(unquoted).filter(Boolean) } : undefined;
}

function stepIn(text: string): Request {
  const parts = matchPosition(text) ?? {};
  const edge = parts.action ? undefined : FIRST.test(text) ? "first" : LAST.test(text) ? "last" : undefined;
  const action = (parts.action ?? text.replace(edge === "first" ? FIRST : LAST, "")).trim();
  const anchor = unquoted(parts.anchor ?? parts.next ?? "");
  const relation = parts.next || BEFORE.test(parts.relation ?? "") ? "before" : "after";
  const position: Position | undefined = anchor ? { relation, anchor, until: parts.until } : edge && { relation: edge };
  const request = text.replace(REASON, "");
  const remainder = (parts.tail ?? "").replace(REASON, "");

  const added = parts.add === undefined ? matchNewStep(action) : { action };
  // A new step's own text may hold any words. Those around it may not.
  const around = `${anchor} ${parts.add ? action : ""} ${added?.action ? remainder : ""}`;
  if (added && !QUALIFIER.test(around)) return { kind: "add", action: newStepText(added, parts.tail), position };
  if (PROHIBITION.test(request)) return { kind: "prohibition", action };
  if (!position || (remainder && !/^(?:to|by|using) /.test(remainder)))
    return { kind: "instruction", action, position };

  const moved = parts.move ? action : matchMove(action)?.action;
  // "Move the file to the archive" is the agent's job, and "Cleaned the rows before loading" tells what happened.
  const isDoubtful = QUALIFIER.test(request) || (moved ? / (?:to|into) / : /^\w+(?:ed|ing)\b/).test(moved ?? action);
  return { kind: moved && !isDoubtful ? "move" : "sequence", action: unquoted(moved ?? action), position, isDoubtful };
}

/** "add a step that runs x" is "run x", and 增加一个校验步骤 is 校验. */
function newStepText({ action = "", detail = "" }: Groups, tail = ""): string {
  const head = unquoted(action) + detail;
  const joint = /^(?:so|because|to|that|which|by|using) /.test(tail) ? " " : /\p{sc=Han}/u.test(tail) ? "：" : ": ";
  const text = head && tail ? head + joint + tail : head || tail.replace(/^to /i, "");
  return text.replace(/^(?:that|which) (\w+?)(?:(?<=ss|ch|sh|x|o)es|s)?\b/i, (_, verb) => verb.replace(/ie$/, "y"));
}
