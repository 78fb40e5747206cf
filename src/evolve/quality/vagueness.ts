import type { Settings } from "../../base/settings/settings.js";
import { isUnspaced, runsOf, termOf, wordsOf } from "../../load/keywords/terms.js";
import type { SkillFields } from "../../skill/skill.js";

/** Words that could stand in the description of any skill. */
const GENERIC = new Set(
  `able accomplish across activity advice agent ai aid almost always anything appropriate area ask assist assistance
  assistant best better broad capability capable case category come common complete comprehensive deal describe
  description different diverse done easy effective efficient else etc every everyday everything flexible general
  generic get give go good got great guidance handle help helpful helper improve issue item job kind lot make manage many
  matter misc miscellaneous multiple multipurpose necessary need new nice numerous offer one operation overall perform
  placeholder possible powerful problem process productive productivity properly provide purpose quality question quick
  quickly range related relevant request require result scenario several simple situation skill smart solution solve
  something sort stuff support take task tbd thing todo tool topic type universal use useful user utility variety
  various versatile want way well whatever whenever wide work`
    .split(/\s+/)
    .map(termOf),
);
const GENERIC_CHINESE =
  /各种各样|各种|各类|各项|所有|任何|任意|一切|多种|通用|万能|全能|日常|常见|其他|相关|处理|帮助|帮忙|协助|辅助|完成|解决|支持|提供|进行|执行|应对|满足|任务|问题|事情|事务|工作|需求|请求|场景|情况|类型|用户|助手|工具|技能|功能|能力|使用|用于|适用于?|可以|能够|需要|高效|快速|智能|强大|有用|实用|提高|提升|效率|一个|一些|东西|时候|[和与及或等时当在能可做此本该]/g;
const CATCH_ALL =
  /\b(?:all|any|many|various|every) (?:(?:kinds?|sorts?|types?|manner) of )?(?:tasks?|things?|requests?|problems?|stuff)\b|\b(?:any|every)thing\b|(?:各种|各类|所有|任何|一切)(?:各样|类型)?的?(?:任务|问题|事情|请求)/i;

export type Described = Pick<SkillFields, "description"> & Partial<Pick<SkillFields, "whenToUse">>;

/** Whether a description says too little for any request to find its skill, as "handles all kinds of tasks" does. */
export function isVague(skill: Described, { minSpecificWords }: Pick<Settings, "minSpecificWords">): boolean {
  const text = `${skill.description} ${skill.whenToUse ?? ""}`;
  const runs = runsOf(text.replace(GENERIC_CHINESE, " "));
  const termsIn = (unspaced: boolean): number =>
    new Set(
      runs
        .filter((run) => isUnspaced(run) === unspaced)
        .flatMap(wordsOf)
        .filter((word) => word.length > 1)
        .map(termOf)
        .filter((term) => !GENERIC.has(term)),
    ).size;
  // Unspaced text is counted in overlapping pairs of characters, of which two words make three.
  const specific = termsIn(false) + Math.ceil(termsIn(true) / 2);
  // A claim to cover everything needs more to say where it stops.
  return specific < (CATCH_ALL.test(text) ? 2 : 1) * minSpecificWords;
}
