import { createHash } from "node:crypto";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";

// Generated models, laid out as on the hub. They test plumbing, never quality.

/** Words that the static model takes to mean the same. */
const CONCEPTS = [
  ["photo", "photos", "picture", "pictures", "照", "片"],
  ["resize", "resizes", "shrink", "缩"],
  ["invoice", "invoices", "bill", "bills", "账", "票"],
  ["forecast", "forecasts", "predict", "预", "测"],
  ["sales", "revenue", "销"],
  ["translate", "translates", "french", "译"],
];
const TOKENS = ["[UNK]", "[CLS]", "[SEP]", ...CONCEPTS.flat()];
const WIDTH = 16;

export function safetensors(tensors) {
  const header = {};
  const parts = [];
  let end = 0;
  for (const [name, { shape, values }] of Object.entries(tensors)) {
    parts.push(Buffer.from(Float32Array.from(values).buffer));
    header[name] = { dtype: "F32", shape, data_offsets: [end, end + 4 * values.length] };
    end += 4 * values.length;
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...parts]);
}

const tokenizer = JSON.stringify({
  added_tokens: [],
  normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(TOKENS.map((token, id) => [token, id])),
  },
});

/** A vector for each token: one axis for each concept. */
export const conceptTable = {
  shape: [TOKENS.length, WIDTH],
  values: TOKENS.flatMap((token) =>
    Array.from({ length: WIDTH }, (_, axis) => Number(CONCEPTS[axis]?.includes(token) ?? 0)),
  ),
};

/** What the static model makes of a text, for services that stand in for it. */
export function conceptVector(text) {
  const words = text.toLowerCase().match(/[a-z]+|[\u4e00-\u9fff]/g) ?? [];
  return Array.from({ length: WIDTH }, (_, axis) => words.filter((word) => CONCEPTS[axis]?.includes(word)).length);
}

export const staticModel = {
  "config.json": JSON.stringify({ model_type: "model2vec" }),
  "tokenizer.json": tokenizer,
  "model.safetensors": safetensors({ embeddings: conceptTable }),
};

/** A two-layer transformer with seeded random weights. */
export function encoderModel(type) {
  let seed = 1;
  const random = (...shape) => ({
    shape,
    values: Array.from({ length: shape.reduce((size, side) => size * side) }, () => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed / 2_147_483_647 - 0.5;
    }),
  });
  const tensors = {};
  const add = (name, ...shape) => {
    tensors[`${name}.weight`] = random(...shape);
    if (type !== "modernbert") tensors[`${name}.bias`] = random(shape[0]);
  };
  const layers = [0, 1];
  if (type === "modernbert") {
    add("embeddings.tok_embeddings", TOKENS.length, WIDTH);
    for (const name of ["embeddings.norm", "final_norm", "layers.1.attn_norm"]) add(name, WIDTH);
    for (const layer of layers) {
      add(`layers.${layer}.mlp_norm`, WIDTH);
      for (const [name, rows] of Object.entries({ "attn.Wqkv": 3, "attn.Wo": 1, "mlp.Wi": 2, "mlp.Wo": 1 })) {
        add(`layers.${layer}.${name}`, rows * WIDTH, WIDTH);
      }
    }
  } else {
    for (const name of ["word", "position", "token_type"]) add(`embeddings.${name}_embeddings`, 40, WIDTH);
    add("embeddings.LayerNorm", WIDTH);
    for (const prefix of layers.map((layer) => `encoder.layer.${layer}`)) {
      for (const name of ["query", "key", "value"]) add(`${prefix}.attention.self.${name}`, WIDTH, WIDTH);
      for (const name of ["attention.output", "intermediate", "output"]) add(`${prefix}.${name}.dense`, WIDTH, WIDTH);
      for (const name of ["attention.output", "output"]) add(`${prefix}.${name}.LayerNorm`, WIDTH);
    }
  }
  const sizes = { hidden_size: WIDTH, num_attention_heads: 2, num_hidden_layers: 2, max_position_embeddings: 40 };
  return {
    "config.json": JSON.stringify({ model_type: type, ...sizes, local_attention: 4 }),
    "tokenizer.json": tokenizer,
    "model.safetensors": safetensors(tensors),
  };
}

/** Serves `handle` on loopback until the test ends, and gives its address. */
export const serve = (handle) => listen(createServer(handle));

export async function listen(server) {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const COMMIT = "c".repeat(40);

/**
 * A hub that holds one model at `COMMIT`, the newest until `main` is changed.
 * `tamper(path, bytes, response)` may answer a download itself, by returning true.
 */
export async function startHub(name, files, tamper = () => false) {
  const hub = { downloads: [], asked: [], main: COMMIT };
  const listing = Object.entries(files).map(([path, content]) => {
    const size = Buffer.byteLength(content);
    const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
    const lfs = path.endsWith(".json") ? undefined : { oid: createHash("sha256").update(content).digest("hex"), size };
    return { type: "file", path, size, oid, lfs };
  });
  hub.url = await serve(({ url: target, headers }, response) => {
    hub.asked.push(target);
    if (target === `/api/models/${name}/revision/main`) return response.end(JSON.stringify({ sha: hub.main }));
    if (target.startsWith(`/api/models/${name}/tree/${COMMIT}`)) return response.end(JSON.stringify(listing));
    const path = target.split(`/${name}/resolve/`)[1]?.replace(new RegExp(`^(${COMMIT}|main)/`), "");
    if (!files[path]) return response.writeHead(404).end("Not found");
    const from = Number(/\d+/.exec(headers.range ?? "0")[0]);
    hub.downloads.push({ path, from });
    const bytes = Buffer.from(files[path]).subarray(from);
    response.statusCode = from > 0 ? 206 : 200;
    if (!tamper(path, bytes, response)) response.end(bytes);
  });
  return hub;
}

/** A proxy on loopback that forwards and tunnels to loopback alone. `seen` has each target and its credentials. */
export async function startProxy() {
  const seen = [];
  const server = createServer((incoming, response) => {
    const { host, port, pathname, search } = new URL(incoming.url);
    seen.push([host, incoming.headers["proxy-authorization"]]);
    const onward = request({ host: "127.0.0.1", port, path: pathname + search, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward);
  });
  server.on("connect", ({ url, headers }, socket) => {
    seen.push([url, headers["proxy-authorization"]]);
    const onward = connect(url.split(":")[1], "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    pipeline(socket, onward, socket, () => undefined);
  });
  return { url: await listen(server), seen };
}
