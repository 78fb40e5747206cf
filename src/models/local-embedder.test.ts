import { readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { conceptTable, conceptVector, encoderModel, safetensors, staticModel } from "../../test/support/tiny-models.js";
import { OnnxGraph } from "./encoder/onnx-graph.js";
import { openLocalEmbedder } from "./local-embedder.js";
import { Prepared } from "./prepared.js";
import { openPortableSession, runtimeIn } from "./runtime.js";
import { StringTable } from "./string-table.js";
import { openTokenizer } from "./tokenizer.js";

const { openSession } = runtimeIn("no-models", expect.fail);

async function embed(files, texts, prepared = scratch()) {
  const embedder = await openLocalEmbedder({ folder: scratch(files), prepared, threads: 1, openSession });
  const vectors = await embedder.embed(texts, "query").finally(() => embedder.close());
  return vectors.map((vector) => [...vector]);
}

describe("a local model", () => {
  it("sums a static model's vectors", async () => {
    const text = "Shrink 照片, zzz";
    expect(await embed(staticModel, [text])).toEqual([conceptVector(text)]);
  });

  it("applies a static model's token weights and shared rows", async () => {
    const [tokens] = conceptTable.shape;
    const each = (value) => ({ shape: [tokens], values: Array(tokens).fill(value) });
    const tensors = { embeddings: { shape: [2, 2], values: [0, 0, 1, 2] }, mapping: each(1), weights: each(0.5) };
    expect(await embed({ ...staticModel, "model.safetensors": safetensors(tensors) }, ["photo"])).toEqual([[0.5, 1]]);
  });

  it("runs an ONNX graph, and pools as the model says", async () => {
    const graph = new OnnxGraph();
    const table = graph.constant(Float32Array.from(conceptTable.values), conceptTable.shape);
    const states = graph.apply("Gather", [table, graph.input("input_ids", "BigInt64Array", [1, "length"])]);
    const files = {
      "config.json": '{"model_type": "other"}',
      "tokenizer.json": staticModel["tokenizer.json"],
      "onnx/model.onnx": graph.encode(states, [1, "length", 16]),
      "config_sentence_transformers.json": '{"prompts": {"query": "sales "}}',
    };
    expect(await embed(files, ["photo"])).toEqual([conceptVector("sales photo")]);
    const first = { ...files, "1_Pooling/config.json": '{"pooling_mode_cls_token": true}' };
    expect(await embed(first, ["photo"])).toEqual([conceptVector("")]);
  });

  it.each(["bert", "xlm-roberta", "modernbert"])("builds a %s encoder that minds word order", async (type) => {
    const [one, other, long] = await embed(encoderModel(type), ["photo bill", "bill photo", "bill ".repeat(500)]);
    expect(one).not.toEqual(other);
    expect([...one, ...long].every(Number.isFinite)).toBe(true);
  });

  it("gives the first token's state as it would be with no token left out", async () => {
    const whole = scratch();
    const files = encoderModel("modernbert");
    const byFirst = { ...files, "1_Pooling/config.json": '{"pooling_mode_cls_token": true}' };
    const texts = ["photo bill", "photo bill ".repeat(18)];
    // A graph that was prepared for mean pooling keeps every token.
    await embed(files, texts, whole);
    const [short, long] = await embed(byFirst, texts, whole);
    const near = (vector, digits) => vector.map((value) => expect.closeTo(value, digits));
    expect(await embed(byFirst, texts)).toEqual([near(short, 4), near(long, 0)]);
  });

  it("gets the same states from WebAssembly as from the native runtime", async () => {
    const prepared = scratch();
    await embed(encoderModel("modernbert"), ["photo"], prepared);
    const statesFrom = async (open) => {
      const { session, Tensor } = await open(join(prepared, "encoder.onnx"), { threads: 1, optimize: false });
      const tokens = Float32Array.from({ length: 8 * 16 }, (_, index) => Math.sin(index));
      const output = await session.run({
        tokens: new Tensor("float32", tokens, [1, 8, 16]),
        positions: new Tensor("int64", BigInt64Array.from(Array(8).keys(), BigInt)),
      });
      return [...output.last_hidden_state.data];
    };
    const native = await statesFrom(openSession);
    expect(await statesFrom(openPortableSession.bind(null, createRequire(import.meta.url)("onnxruntime-web")))).toEqual(
      native.map((value) => expect.closeTo(value, 1)),
    );
  });

  it("runs from memory where nothing can be written", async () => {
    const [files, nowhere] = [encoderModel("modernbert"), join(scratch({ file: "" }), "file", "prepared")];
    expect(await embed(files, ["photo bill"], nowhere)).toEqual(await embed(files, ["photo bill"]));
  });

  it("is prepared again when what was prepared is damaged", async () => {
    const prepared = scratch();
    const expected = await embed(staticModel, ["photo"], prepared);
    for (const name of readdirSync(prepared)) writeFileSync(join(prepared, name), "{");
    expect(await embed(staticModel, ["photo"], prepared)).toEqual(expected);
  });

  it.each([
    [{ "config.json": "{}" }, /no tokenizer.json/],
    [{ "tokenizer.json": "{}" }, /no weights/],
    [{ ...staticModel, "model.safetensors": staticModel["model.safetensors"].subarray(0, 200) }, /not a whole/],
    [{ ...staticModel, "model.safetensors": "version https://git-lfs.github.com/spec/v1" }, /not a whole/],
  ])("says what is wrong with a folder", async (files, message) => {
    await expect(embed(files, ["photo"])).rejects.toThrow(message);
  });
});

describe("the packed tokenizer", () => {
  const pieces = ["?", "a", "b", "中", "😀", "ab", "ba", "aba", "a中"];
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  it.each([
    { type: "BPE", unk_token: "?", vocab, merges: ["b a", "a b", "a ba", "a 中"] },
    { type: "Unigram", unk_id: 0, vocab: pieces.map((piece, id) => [piece, -3 - (id % 4)]) },
    { type: "WordPiece", unk_token: "?", continuing_subword_prefix: "", vocab },
  ])("tokenizes as the library does: $type", (model) => {
    const absent = { normalizer: null, post_processor: null, decoder: null, added_tokens: [] };
    const definition = { ...absent, pre_tokenizer: { type: "WhitespaceSplit" }, model };
    const folder = scratch({ "tokenizer.json": JSON.stringify(definition) });
    const packed = openTokenizer(join(folder, "tokenizer.json"), new Prepared(folder));
    const whole = new Tokenizer(definition, {});
    const texts = fc.string({ unit: fc.constantFrom("a", "b", "中", "😀", " ", "z") });
    const isSame = (text) => expect(packed.framed(text, 99)).toEqual(whole.encode(text).ids);
    fc.assert(
      fc.property(texts, (text) => void isSame(text)),
      { seed: 1 },
    );
  });

  it("keeps any map of strings", () => {
    const maps = fc.uniqueArray(fc.tuple(fc.string({ unit: "binary" }), fc.nat()), { selector: ([key]) => key });
    const property = fc.property(maps, fc.string(), (entries, other) => {
      const map = new Map(entries);
      const table = new StringTable(new Uint8Array(StringTable.pack(map)));
      for (const key of [...map.keys(), other]) expect(table.get(key)).toBe(map.get(key));
    });
    fc.assert(property, { seed: 1 });
  });
});
