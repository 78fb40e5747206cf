import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("background", {
  evolutionStopped: { en: "Evolution has stopped: {problem}", zh: "后台演进已停止：{problem}" },
});
