import { catalogue } from "../base/messages/catalogue.js";

// Marked as pure, so that the hook's bundles drop it with the setups.
export const messages = /* @__PURE__ */ catalogue("setup", {
  newSession: { en: "Start a new session.", zh: "请开始一个新会话。" },
  restart: { en: "Restart {host}.", zh: "请重启 {host}。" },
  trustHooks: {
    en: "Start {host} and trust the new hooks in /hooks. Until then it skips them silently.",
    zh: "请启动 {host}，并在 /hooks 中信任新的钩子；在此之前，它会悄悄跳过这些钩子。",
  },
  trustHooksForSkills: {
    en: "Start {host} and trust the new hooks in /hooks. Until then its model must search for skills, unless you call one as $name.",
    zh: "请启动 {host}，并在 /hooks 中信任新的钩子；在此之前，除非你用 $name 调用，模型需要自己搜索技能。",
  },
  namesOnly: {
    en: "Your skills are listed by name alone, and /name still works.",
    zh: "你的技能只列出名称，/name 仍然可用。",
  },
  offersInstead: {
    en: "Its model sees the likeliest skills and can search the rest, and /name still works.",
    zh: "模型会看到最可能用到的技能，其余的可以搜索，/name 仍然可用。",
  },
  unlisted: {
    en: "Skills then come through the hooks, which you must trust first, by a search, or as $name.",
    zh: "此后技能通过钩子（需要你先信任）、搜索或 $name 送达。",
  },
});
