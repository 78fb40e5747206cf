import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("encoder", {
  activation: {
    en: 'The activation "{activation}" is not supported. Give the model as ONNX.',
    zh: "不支持激活函数“{activation}”。请提供 ONNX 格式的模型。",
  },
  positions: {
    en: "This model's kind of positions is not supported. Give the model as ONNX.",
    zh: "不支持这个模型的位置编码方式。请提供 ONNX 格式的模型。",
  },
  notWhole: { en: "{path} is not a whole safetensors file.", zh: "{path} 不是完整的 safetensors 文件。" },
  numberType: {
    en: "{path} holds {dtype} numbers, which cannot be read.",
    zh: "{path} 里的数字是 {dtype} 类型，无法读取。",
  },
  noRow: { en: "{path} has no row {row} in {name}.", zh: "{path} 的 {name} 里没有第 {row} 行。" },
  noTensor: { en: "{path} has no tensor named {name}.", zh: "{path} 里没有名为 {name} 的张量。" },
});
