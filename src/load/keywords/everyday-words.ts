const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Grammar and politeness: never evidence. */
export const STOP_WORDS = setOf(`
  a about after again all also am an and any are as at be because been before being both but by can could d did didn
  do does doesn doing don each for from had has have having he her here hers hi him his how i if in into is isn it its
  just let ll m may me might more most much must my myself no nor not of on once only or other our ours please re s
  shall she should so some such t than thank thanks that the their them then there these they this those through to
  too until us ve very was we were what when where which while who whom whose why will with would you your yours`);

/** Characters that are grammar in nearly every word they stand in. */
export const STOP_CHARACTERS = new Set("的了吗呢吧啊呀嘛哦我你您他她它们这那把给请帮是个些很也就都么怎");

/** Words that turn up in requests of every kind, so that one of them alone says little. A small library cannot tell. */
export const EVERYDAY_WORDS = setOf(`
  add answer anything ask back bad best better big bring build call change check come create current day different do
  done down easy end even ever every everything explain far feel few file find first fix get give go good got great
  hello help hey high home idea information keep kind know last late latest less life like list little long look lot
  love make many mean mind minute month morning move name near need new next nice night now number off ok okay old one
  open out over own part people place plan problem provide put question quick read ready really right run same say see
  send set show small someone something soon specific start status still stop sure take talk task tell test thing
  think three time today tomorrow try turn two up update use want way week well work world write year yes yesterday
  一下 一点 一起 可以 需要 想要 能不 不能 有没 没有 今天 明天 昨天 现在 最近 时候 时间 东西 事情 问题 如何 多少 哪里 哪些 知道 告诉 看看
  看下 查看 检查 状态 使用 进行 开始 处理 生成 创建 打开 文件 内容 信息 然后 还有 已经 如果 或者 以及 不要 不是 麻烦 谢谢 工作 里面`);

/** Names of products that are also ordinary words. */
export const AMBIGUOUS_NAMES = setOf(`
  angular bear canvas chrome discord echo electron express flask gin helm linear maven mercury monday neon notion
  obsidian outlook prism railway remix render rust sentry signal sketch slack solid spark spring square stripe swift
  teams things unity vault word zoom`);
