import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("embedding", {
  serviceUnnamed: {
    en: "With embedderUrl set, the embedder setting must name the service's model.",
    zh: "设置了 embedderUrl 时，embedder 设置必须写明该服务的模型。",
  },
  badName: {
    en: 'The embedder "{name}" is neither a folder nor a hub name like owner/model.',
    zh: "嵌入模型“{name}”既不是文件夹，也不是 owner/model 形式的模型库名称。",
  },
  noTokenizer: {
    en: "{name} has no tokenizer.json, so it cannot embed text.",
    zh: "{name} 没有 tokenizer.json，无法嵌入文本。",
  },
  noWeights: {
    en: "{name} has no weights that can be used. It needs onnx/model.onnx, or model.safetensors of a Model2Vec, BERT, RoBERTa or ModernBERT model.",
    zh: "{name} 没有可用的权重。它需要 onnx/model.onnx，或 Model2Vec、BERT、RoBERTa、ModernBERT 模型的 model.safetensors。",
  },
  noRuntime: {
    en: "The embedding model is here, but not the runtime that runs it. `repertoire model pull` fetches that ({megabytes} MB), and keeps the model.",
    zh: "嵌入模型已就位，但缺少运行它的运行时。`repertoire model pull` 会下载运行时（{megabytes} MB），模型不必重新下载。",
  },
  nativeFailed: {
    en: "The native embedding runtime failed: {problem} `repertoire model pull` repairs it, or fetches one that runs anywhere.",
    zh: "原生嵌入运行时出错：{problem} `repertoire model pull` 会修复它，或改为下载可在任何系统上运行的版本。",
  },
  runsSlowly: {
    en: "WebAssembly runs the embedding model, several times slower, as the native runtime failed: {problem}",
    zh: "嵌入模型改由 WebAssembly 运行，速度会慢几倍，因为原生运行时出错：{problem}",
  },
  notInUse: {
    en: "To route with it, set the embedder setting or REPERTOIRE_EMBEDDER to {name}.",
    zh: "要用它来路由，请把 embedder 设置或 REPERTOIRE_EMBEDDER 设为 {name}。",
  },
  notInstalled: { en: "{name} is not installed.", zh: "未安装 {name}。" },
});
