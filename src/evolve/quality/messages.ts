import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("quality", {
  comparing: { en: "Comparing skills", zh: "正在比较技能" },
});
