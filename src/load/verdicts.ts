import { catalogue } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";

/** Why a skill is chosen. None holds the user's words, as the log keeps them. */
export const grounds = catalogue("grounds", {
  named: { en: "the request names it", zh: "请求点名要它" },
  marked: { en: "a person marked it right for such a request", zh: "有人标记过它适合这类请求" },
  active: { en: "it is in use, and the request follows on", zh: "它正在使用中，而这个请求是接着做" },
  earlier: { en: "it fits the earlier request that this one follows", zh: "它适合这个请求所承接的上一个请求" },
  triggered: { en: "its name or one of its triggers is in the request", zh: "请求里有它的名称或触发词" },
  served: { en: "it served a request much like this one", zh: "它完成过一个很相似的请求" },
  fits: { en: "it fits the request", zh: "它适合这个请求" },
  fitsPart: { en: "it fits a part of the request", zh: "它适合请求的一部分" },
  close: { en: "it may also fit the request", zh: "它也可能适合这个请求" },
  picked: { en: "the language model picked it", zh: "语言模型选了它" },
});

export const verdicts = catalogue("routingVerdict", {
  chosen: { en: "chosen: {ground}", zh: "选中：{ground}" },
  chosenForTask: { en: 'chosen: {ground}, "{task}"', zh: "选中：{ground}，即“{task}”" },
  held: { en: "already in the context; {ground}", zh: "已在上下文中；{ground}" },
  overLimit: { en: "not chosen: the limit of {k} is reached", zh: "未选中：已达到 {k} 个的上限" },
  outdone: { en: "not chosen: a better skill fits the request", zh: "未选中：有更适合这个请求的技能" },
  doubtful: { en: "not chosen: its confidence is under {least}", zh: "未选中：置信度低于 {least}" },
  overruled: {
    en: "not chosen: a person marked what such a request should load",
    zh: "未选中：有人标记过这类请求该加载什么",
  },
  passedOver: { en: "not chosen: the language model passed it over", zh: "未选中：语言模型没有选它" },
});

/** The log keeps a ground in English, which is a fifth of the message's size. This gives the message back. */
export function loggedGround(logged: string): Text {
  const all = Object.values(grounds).map((ground) => ground());
  return [...all, ...all.map((ground) => verdicts.held({ ground }))].find(({ en }) => en === logged) ?? logged;
}
