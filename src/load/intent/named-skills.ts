import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { UNSPACED } from "../keywords/terms.js";

const NAME = String.raw`\w{1,64}(?:[-:]\w{1,64}){0,12}`;
const QUOTE = String.raw`["'\x60“”「」]?`;
// Neither a part of a path, an address or a longer name, nor a file's name.
const STARTS = String.raw`(?<![\w/.~:$@\\<-])`;
const ENDS = String.raw`(?![\w/\\-]|\.\w)`;
const JOINED = String.raw`[a-z\d]{1,64}(?:[-_:][a-z\d]{1,64}){1,12}`;

const WAYS_TO_NAME = new RegExp(
  [
    `${STARTS}[/$](${NAME})${ENDS}`,
    `${STARTS}(${NAME})${ENDS}(?=${QUOTE} ?(?:skill\\b|(?:这个)?技能))`,
    `(?<=(?:\\bskill|技能)[: ]{0,2}${QUOTE})${STARTS}(${NAME})${ENDS}`,
    `${STARTS}(${JOINED})${ENDS}`,
  ].join("|"),
  "gi",
);
const UNSPACED_NAME = new RegExp(
  String.raw`(?<![\w/])[/$]([${UNSPACED}][\w${UNSPACED}-]{0,40})|([${UNSPACED}]{2,40}?)[”」"]?(?:这个)?技能`,
  "g",
);

const USING =
  "(?:use|using|run|running|re-?run|do|call|invoke|load|apply|execute|follow|following|try|start|trigger|activate|launch|with|via|through|per|according to)";
const USING_IN_CHINESE = "(?:用|运行|执行|调用|加载|启动|触发|跑|按照?|通过|根据)(?:一下|一遍|下)?";
/** The words before a name ask for it to be used. */
const AFTER_USING = new RegExp(
  String.raw`(?:\b${USING}:? (?:(?:the|my|our|your|this|a|skill:?) )*|${USING_IN_CHINESE}(?:这个|我的|技能)? ?)${QUOTE}$`,
  "i",
);
/** The name opens a sentence or a clause, where a command stands. */
const OPENS_CLAUSE =
  /(?:^|[.!?,;:\n，。！？；：]|\b(?:then|and|please|now|also|first|next|finally|just|ok)|再|然后|先|请|帮我|[/$][\w:-]+)\s*`?$/i;
/** The words before `/name` or `$name` make it a path or a variable. */
const AFTER_THING =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|the|an?|to|at|in|on|of|from|under|into|for|about|is|does|cd|ls|echo|print|route|endpoint|path|url|page|variable|var|hit|hits|open|visit)|[=({[]|访问|接口|路由|路径|目录|变量|页面|在|到)\s*["'`“「]?$/i;
/** So do the words after it. */
const BEFORE_THING =
  /^["'`”」]?\s*(?:(?:endpoint|route|path|url|page|api|handler|folder|dir|directory|variable|var|param\w*|field|property|is|was|isn['’]t|does|doesn['’]t|returns?|fails?|throws?|gives?)\b|[=([?]\S|= |->|这个|的?(?:接口|路由|路径|目录|文件|变量|页面|参数|返回|报错|是|为空))/i;
/** The words before "name skill" make it the thing that is worked on or talked about. */
const AFTER_TOPIC =
  /(?:\b(?:in|of|on|to|from|about|for|is|does|did|why|edit|fix|update|change|improve|review|rename|delete|remove|rewrite|explain|describe|open|read|create|write|add|disable|translate)|修改|编辑|更新|删除|改进|优化|解释|介绍|看看|改一?下?|把|在|给)\s*(?:(?:the|my|our|your|this|an?|new|skill|这个) ?)*["'`“「]?$/i;
const CONTEXT_CHARACTERS = 40;

export interface Naming {
  readonly profile: SkillProfile;
  /**
   * `call`: the user asks for it to be used. `mention`: its hyphenated name merely stands in the text.
   * `topic`: the name is a path or a variable, or the skill is what the request is about.
   */
  readonly as: "call" | "mention" | "topic";
}

/** The skills that a text names, anywhere in it, in order. */
export function namedSkills(snapshot: Snapshot, text: string): Naming[] {
  const named = new Map<number, Naming>();
  const note = (profile: SkillProfile | undefined, form: Form, start: number, end: number): void => {
    if (!profile || named.get(profile.position)?.as === "call") return;
    const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
    // A manual-only skill has no other way to load, so its bare name counts where a command would stand.
    const asCommand = form === "bare" && profile.manualOnly && OPENS_CLAUSE.test(before);
    const as = roleOf(asCommand ? "command" : form, before, text.slice(end, end + CONTEXT_CHARACTERS));
    named.set(profile.position, { profile, as });
  };
  for (const { 0: whole, 1: marked, 2: before, 3: after, 4: bare, index } of text.matchAll(WAYS_TO_NAME)) {
    if (/^\$(?:[A-Z_]+|\d+)$/.test(whole)) continue;
    const form = marked ? "command" : bare ? "bare" : "skill";
    note(snapshot.find((marked ?? before ?? after ?? bare)!), form, index, index + whole.length);
  }
  // Nothing marks where a Chinese name ends, or starts, so the longest that is a skill's wins.
  for (const { 1: marked, 2: before, index } of /[/$]|技能/.test(text) ? text.matchAll(UNSPACED_NAME) : []) {
    const stretch = (marked ?? before)!;
    for (let cut = 0; cut < stretch.length - 1; cut++) {
      const name = marked ? stretch.slice(0, stretch.length - cut) : stretch.slice(cut);
      const profile = snapshot.find(name);
      if (marked) note(profile, "command", index, index + 1 + name.length);
      else note(profile, "skill", index + cut, index + stretch.length);
      if (profile) break;
    }
  }
  return [...named.values()];
}

/** `/name` or `$name`; "the name skill"; or a hyphenated name alone. */
type Form = "command" | "skill" | "bare";

function roleOf(form: Form, before: string, after: string): Naming["as"] {
  if (form === "command") {
    if (BEFORE_THING.test(after)) return "topic";
    return AFTER_USING.test(before) || OPENS_CLAUSE.test(before) || !AFTER_THING.test(before) ? "call" : "topic";
  }
  if (AFTER_USING.test(before)) return "call";
  if (form === "bare") return before.trim() || after.trim() ? "mention" : "call";
  return AFTER_TOPIC.test(before) ||
    /^\W*(?:skill(?:['’]s| (?:is|was|has|does|file|seems))|技能(?:的|里|中|是|有))/i.test(after)
    ? "topic"
    : "call";
}
