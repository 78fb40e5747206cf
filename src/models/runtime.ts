import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type * as Onnx from "onnxruntime-web";
import { failed, textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { messages } from "./embedding-messages.js";
import { copiesOf, hasRuntime, NATIVE, PORTABLE, type Runtime } from "./runtime-packages.js";

export interface Session {
  readonly session: Onnx.InferenceSession;
  readonly Tensor: typeof Onnx.Tensor;
}

export interface SessionOptions {
  /** 0 chooses by the number of cores. */
  readonly threads: number;
  /** False for a graph that is already in its final form. */
  readonly optimize: boolean;
}

/** Takes a graph's file, or its bytes. */
export type OpenSession = (graph: string | Buffer, options: SessionOptions) => Promise<Session>;

/**
 * Opens graphs in the native runtime, installed or pulled into `models`. Where that cannot load, or is too old for a
 * graph, WebAssembly takes over if it is there, and `notice` hears why.
 */
export function runtimeIn(models: string, notice: (text: Text) => void): { check(): void; openSession: OpenSession } {
  function requireFallback(cause: unknown): void {
    if (!hasRuntime(models)) throw failed(messages.noRuntime({ megabytes: NATIVE.megabytes }));
    if (copiesOf(PORTABLE, models).length > 0) return;
    throw failed(messages.nativeFailed({ problem: problemIn(cause) }), { cause });
  }
  return {
    check() {
      try {
        load(NATIVE, models);
      } catch (cause) {
        requireFallback(cause);
      }
    },
    async openSession(graph, options) {
      try {
        return await openNativeSession(load(NATIVE, models), graph, options);
      } catch (cause) {
        requireFallback(cause);
        const session = await openPortableSession(load(PORTABLE, models), graph, options);
        notice(messages.runsSlowly({ problem: problemIn(cause) }));
        return session;
      }
    },
  };
}

/** The first copy that loads. */
function load(runtime: Runtime, models: string): typeof Onnx {
  let failure: unknown;
  for (const path of copiesOf(runtime, models)) {
    try {
      return createRequire(import.meta.url)(path);
    } catch (error) {
      failure = error;
    }
  }
  throw failure ?? failed(messages.notInstalled({ name: runtime.name }));
}

/** As one sentence, without the stack that Node adds for a missing file. */
function problemIn(error: unknown): Text {
  const text = textOf(error);
  return typeof text === "string" ? text.split("\nRequire stack")[0]!.replace(/\.?\s*$/, ".") : text;
}

async function openNativeSession(
  { InferenceSession, Tensor }: typeof Onnx,
  graph: string | Buffer,
  { threads, optimize }: SessionOptions,
): Promise<Session> {
  const session = await InferenceSession.create(graph as string, {
    intraOpNumThreads: threads || Math.max(1, Math.min(4, availableParallelism() >> 1)),
    graphOptimizationLevel: optimize ? "extended" : "disabled",
    logSeverityLevel: 3,
  });
  return { session, Tensor };
}

export async function openPortableSession(
  { InferenceSession, Tensor, env }: typeof Onnx,
  graph: string | Buffer,
  { optimize }: SessionOptions,
): Promise<Session> {
  // Its worker threads would keep a finished command alive.
  env.wasm.numThreads = 1;
  const isFile = typeof graph === "string";
  const sideFile = isFile && `${graph}_data`;
  const session = await InferenceSession.create(isFile ? readFileSync(graph) : graph, {
    externalData: sideFile && existsSync(sideFile) ? [{ path: basename(sideFile), data: readFileSync(sideFile) }] : [],
    graphOptimizationLevel: optimize ? "extended" : "disabled",
    logSeverityLevel: 3,
  });
  return { session, Tensor };
}
