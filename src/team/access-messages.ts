import { catalogue } from "../base/messages/catalogue.js";

/** A server says these, and a team's client words them anew for its own user. */
export const access = catalogue("access", {
  badToken: {
    en: "The token is unknown, expired or revoked. `repertoire token create NAME` makes a new one.",
    zh: "令牌不存在、已过期或已吊销。可以用 `repertoire token create NAME` 新建一个。",
  },
  wrongRole: {
    en: "This needs the {needed} role; the token has {held}.",
    zh: "此操作需要 {needed} 角色，而该令牌的角色是 {held}。",
  },
});
