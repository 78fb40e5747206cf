import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("transcript", {
  unknownFormat: { en: "It is not a transcript of {hosts:either}.", zh: "它不是 {hosts:either} 的对话记录。" },
  recordTooLarge: {
    en: "A record is over {limit} bytes (the maxTranscriptRecordBytes setting).",
    zh: "有一条记录超过了 {limit} 字节（maxTranscriptRecordBytes 设置）。",
  },
  notJson: { en: "It is not valid JSON or JSON Lines.", zh: "它不是有效的 JSON 或 JSON Lines。" },
  missing: { en: "There is no file or folder at {path}.", zh: "{path} 处没有文件或文件夹。" },
  notAFile: {
    en: "{path} is a pipe or a device. Save it to a file, and import that.",
    zh: "{path} 是管道或设备。请先把它保存为文件，再导入该文件。",
  },
  passedOver: { en: "{path} was passed over. {problem}", zh: "已跳过 {path}。{problem}" },
});
