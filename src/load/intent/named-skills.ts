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
const DECLINED =
  /(?:\b(?:not|don['’]?t|never|without|instead of)\s+(?:(?:use|using|run|running|load|call|the)\s+){0,2}|(?:不要|不用|别)(?:使用|运行|调用|执行|用)?\s*)["'`“「]?$/i;

export interface Naming {
  readonly profile: SkillProfile;
  /** Called for as `/name`, `$name` or "the name skill", where otherwise its hyphenated name merely stands in the text. */
  readonly outright: boolean;
}

/** The skills that a request asks for by name, anywhere in it, in order. */
export function namedSkills(snapshot: Snapshot, request: string): Naming[] {
  const text = request.normalize("NFKC");
  const named = new Map<number, Naming>();
  const note = (profile: SkillProfile | undefined, place: number, outright: boolean): void => {
    if (!profile || DECLINED.test(text.slice(Math.max(0, place - 40), place))) return;
    if (!named.get(profile.position)?.outright) named.set(profile.position, { profile, outright });
  };
  for (const { 0: whole, 1: marked, 2: before, 3: after, 4: bare, index } of text.matchAll(WAYS_TO_NAME)) {
    const isVariable = /^\$(?:[A-Z_]+|\d+)$/.test(whole);
    if (!isVariable) note(snapshot.find((marked ?? before ?? after ?? bare)!), index, bare === undefined);
  }
  // Nothing marks where a Chinese name ends, or starts, so the longest that is a skill's wins.
  for (const { 1: marked, 2: before, index } of /[/$]|技能/.test(text) ? text.matchAll(UNSPACED_NAME) : []) {
    const stretch = (marked ?? before)!;
    for (let cut = 0; cut < stretch.length - 1; cut++) {
      const profile = snapshot.find(marked ? stretch.slice(0, stretch.length - cut) : stretch.slice(cut));
      note(profile, marked ? index : index + cut, true);
      if (profile) break;
    }
  }
  return [...named.values()];
}
