import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("routingRecords", {
  withoutMarks: { en: "Routing goes on without marks: {cause}", zh: "路由将不使用标记继续进行：{cause}" },
  versionNotRecorded: {
    en: "The version of {skill} was not recorded: {cause}",
    zh: "没能记录 {skill} 的版本：{cause}",
  },
  notLogged: { en: "Could not log routed requests: {cause}", zh: "无法记录已路由的请求：{cause}" },
});
