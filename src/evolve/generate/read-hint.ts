/** What a sentence such as "add a check before the export" asks for. */
export type Hint = Readonly<
  | { kind: "place"; what: string; adds: boolean; place?: Place }
  | { kind: "order"; steps: readonly string[] }
  | { kind: "swap"; one: string; other: string }
  | { kind: "replace"; old: string; text: string }
  | { kind: "synonyms"; synonyms: readonly string[] }
  | { kind: "rule"; text: string }
>;

export type Place = Readonly<
  { relation: "before" | "after"; anchor: string; until?: string } | { relation: "first" | "last"; anchor?: undefined }
>;

type Groups = Readonly<Record<string, string | undefined>>;

const BEFORE = /^(?:before|prior to|ahead of|in front of|above|as|[之以]?前面?|[再然作].*)$/i;
const ADDS = /^(?:add|insert|include|introduce|append|prepend)\b|增加|添加|插入|加入|加上|补上|补充|新增|^加/i;
const POLITE =
  /^(?:(?:please|we|you|it|the (?:skill|workflow|agent)|should|must|needs? to|always|patch:|fix:)\s+)+|^(?:请|建议|应该?|应当|需要|必须|要)+/i;
const WHERE =
  / (?:in|into|to) the (?:workflow|skill|steps)\b|^在? ?(?:workflow|skill\.md|工作流程?|流程|技能) ?[中里]/i;
const TAIL = String.raw`(?:(?:\s*[:;,.]\s+|\s+(?=(?:so|because|to|that|which|by|using)\s)|\s*[：，；。])(?<tail>.+))?$`;

/** Tried in this order. Each names `what`, and `relation` and `anchor` if it gives a place. */
const PLACINGS: readonly RegExp[] = [
  /^(?:add |insert |增加|添加|插入|新增)?(?:as )?(?:an? )?(?:new )?(?<next>step \d+|第.{1,3}步|步骤 ?\d+) ?[:：] ?(?<what>.+)$/i,
  /^(?<relation>before|prior to|after) (?<anchor>.+?)[,:] (?<what>.+)$/i,
  new RegExp(`^(?<what>.+?),? between (?<anchor>.+?) and (?<until>.+?)${TAIL}`, "i"),
  new RegExp(
    `^(?<what>.+?),? (?:right |just |immediately |directly )?(?<relation>before|prior to|ahead of|in front of|after|as(?= step \\d)) (?<anchor>.+?)${TAIL}`,
    "i",
  ),
  /^(?:first,? )?(?<what>.+?)(?: first)?,? (?:and )?(?:only )?then (?<next>.+)$/i,
  new RegExp(
    `^(?:把|将)(?<what>.+?)(?:移|挪|放|调|提|排|换|加|插)[动整入前]?[到在至](?<anchor>.+?)的?(?<relation>[之以]?[前后]面?)(?:执行|进行|运行)?${TAIL}`,
  ),
  /^在?(?<anchor>.+?)[和与、](?<until>.+?)(?:之间|中间)[，,：:]?(?<what>.+)$/,
  new RegExp(
    `^(?<what>.+?)[，,]?(?:应该?|应当|必须|要|需要)?(?:[放排]在|放到|在)(?<anchor>.+?)的?(?<relation>[之以]?[前后]面?)(?:执行|进行|运行|完成|做)?${TAIL}`,
  ),
  /^在?(?<anchor>.{2,40}?)的?(?<relation>[之以][前后]|(?<![当目提之最然先])[前后]面?(?=[，,：: ]|先|再|[增添插加补新]|[执运进]行|[应要需必]))[，,：:]?(?<what>.+)$/,
  /^先(?<what>.+?)[，,；]?(?:然后再?|再)(?<next>.+)$/,
];
const FIRST =
  /,? (?:first|at the (?:very )?(?:start|beginning|top)(?: of the \w+)?|as (?:the|a) first step)(?=$|[:,] )|^first,? |(?<=^(?:add|insert) an? )first |^(?:首先|在?(?:最?开头|最前面?|一开始))，?/i;
const LAST =
  /,? (?:last|at the (?:very )?end(?: of the \w+)?|as (?:the|a) (?:last|final) step)(?=$|[:,] )|^finally,? |(?<=^(?:add|insert) an? )(?:final|last) |^在?(?:最后|末尾|结尾)，?/i;

const unquoted = (text: string): string => text.trim().replace(/^["'`“‘「]([^"'`“”]+)["'`”’」]$/, "$1");

/** Reads English and Chinese. What it cannot take apart is something to do, with no place. */
export function readHint(given: string, aboutSteps: boolean): Hint {
  const text = given
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(\d{1,2})(?:[.)] |、)/, "step $1: ")
    .replace(POLITE, "")
    .replace(WHERE, "")
    .replace(/[.。!！]$/, "");
  const find = (...patterns: RegExp[]): Groups | undefined =>
    patterns.map((each) => each.exec(text)?.groups).find(Boolean);

  const listed = find(/^(?:add (?:the )?synonyms?|(?:增加|添加|补充)同义词)[:：]?(?<list>.+)$/i);
  if (listed) return { kind: "synonyms", synonyms: listed.list!.split(/[,，、]| and /).map(unquoted) };
  const order = find(
    /^(?:reorder|(?:change the )?(?:correct )?order(?: should be| is| to)?|[^：]{0,8}顺序(?:改为|调整为|应为|为|是)?)[^:：]{0,20}[:：] ?(?<list>.+)$/i,
    /^(?:.{0,40}?(?:[:：]|改为|调整为))? ?(?<list>(?:.+?(?:->|→)){2}.+)$/,
  );
  const steps = order?.list
    ?.split(/-+>|[→,，、]|\bthen\b/)
    .map(unquoted)
    .filter(Boolean);
  if (steps && steps.length > 1) return { kind: "order", steps };
  const swap = find(
    /^(?:swap|exchange|(?:switch|reverse) the order of) (?:the order of )?(?<one>.+?) (?:and|with) (?<other>.+)$/i,
    /^(?:交换|调换|对调)(?<one>.+?)[和与、](?<other>.+?)(?:的?顺序)?$/,
    /^(?:把|将)?(?<one>.+?)[和与、](?<other>.+?)(?:的?顺序)?(?:交换|调换|对调|互换)/,
  );
  if (swap) return { kind: "swap", one: unquoted(swap.one!), other: unquoted(swap.other!) };
  const replace = find(
    /^(?:replace|change) (?<old>.+?) (?:with|to|by) (?<text>.+)$/i,
    /^use (?<text>.+?),? (?:instead of|rather than|not) (?<old>.+)$/i,
    /^(?:把|将)(?<old>.+?)(?:改为|改成|换成|替换为|替换成)(?<text>.+)$/,
    /^使?用(?<text>.+?)[，,]?(?:代替|替代|而不是|不要用)(?<old>.+)$/,
  );
  if (replace) return { kind: "replace", old: unquoted(replace.old!), text: unquoted(replace.text!) };
  const rule = find(
    /^(?:add (?:an? |to )?(?:error[ -]handling|error)(?: rule)?|(?:增加|添加|补充)(?:一条)?(?:错误|异常)处理(?:规则)?)[:：，,] ?(?<text>.+)$/i,
    /^(?<text>(?:(?:if|when|whenever|in case) |如果|若|当(?!前)|遇到).+)$/i,
  );
  if (rule && !aboutSteps) return { kind: "rule", text: rule.text! };

  const parts = find(...PLACINGS);
  const edge = parts ? undefined : FIRST.test(text) ? "first" : LAST.test(text) ? "last" : undefined;
  const what = (parts?.what ?? text.replace(edge === "first" ? FIRST : LAST, "")).trim().replace(POLITE, "");
  const anchor = parts && unquoted(parts.anchor ?? parts.next!);
  const relation = parts?.next || BEFORE.test(parts?.relation ?? "") ? "before" : "after";
  return {
    kind: "place",
    what: thingToDo(what, parts?.tail),
    adds: ADDS.test(what) || ADDS.test(text.slice(0, 8)),
    place: anchor ? { relation, anchor, until: parts?.until } : edge && { relation: edge },
  };
}

/** "add a step that runs x" is "run x", and 增加一个校验步骤 is 校验. */
function thingToDo(phrase: string, tail = ""): string {
  const bare = (text: string): string =>
    text
      .replace(/^(?:add|insert|include|introduce|append|prepend|move|put|place|do)\b:? ?/i, "")
      .replace(
        /^(?:(?:an?|the|one) )?(?:(?:new|missing|extra|explicit|separate) )?step\b(?! \d):? ?(?:(?:to|for|called|named) )?/i,
        "",
      )
      .replace(/^(?:that|which) (\w+?)(?:(?<=ss|ch|sh|x)es|s)?\b/i, (_, verb: string) => verb.replace(/ie$/, "y"))
      .replace(/ (?:(?:must|should|has to|needs to) (?:come|run|go|happen|be(?: \w+)?)|comes|goes)$/i, "")
      .replace(/^(?:an?|the) (.+?) step\b|^(\S+) step$/i, "$1$2")
      .replace(
        /^[先再]?(?:增加|添加|插入|加入|加上|补上|补充|新增|加(?=一))?(?:一个|一条)?(?:一步|新?步骤(?! ?\d))?[：:，]?/,
        "",
      )
      .replace(/(?:的|这一?个?)?(?:步骤|环节)(?=$|[：:，（])/, "")
      .trim();
  const head = unquoted(bare(phrase));
  if (!head) return bare(tail.replace(/^to /i, ""));
  return tail
    ? head +
        (/^[a-z]/.test(tail) && /^(?:so|because|to|that|which|by|using) /.test(tail)
          ? " "
          : /\p{Script=Han}/u.test(tail)
            ? "："
            : ": ") +
        tail
    : head;
}
