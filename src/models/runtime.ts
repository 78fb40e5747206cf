import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type * as Onnx from "onnxruntime-web";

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

/**
 * Opens a graph in the native runtime, which is several times faster. That is an optional dependency, held at the last
 * release that installs without a download; where it is missing, or too old for the graph, WebAssembly runs it.
 */
export async function openSession(file: string, options: SessionOptions): Promise<Session> {
  try {
    return await openNativeSession(file, options);
  } catch {
    return openPortableSession(file, options);
  }
}

async function openNativeSession(file: string, { threads, optimize }: SessionOptions): Promise<Session> {
  const { InferenceSession, Tensor } = createRequire(import.meta.url)("onnxruntime-node") as typeof Onnx;
  const session = await InferenceSession.create(file, {
    intraOpNumThreads: threads || Math.max(1, Math.min(4, availableParallelism() >> 1)),
    graphOptimizationLevel: optimize ? "extended" : "disabled",
    logSeverityLevel: 3,
  });
  return { session, Tensor };
}

export async function openPortableSession(file: string, { optimize }: SessionOptions): Promise<Session> {
  const { InferenceSession, Tensor, env } = createRequire(import.meta.url)("onnxruntime-web") as typeof Onnx;
  // Its worker threads would keep a finished command alive.
  env.wasm.numThreads = 1;
  const sideFile = `${file}_data`;
  const session = await InferenceSession.create(readFileSync(file), {
    externalData: existsSync(sideFile) ? [{ path: basename(sideFile), data: readFileSync(sideFile) }] : [],
    graphOptimizationLevel: optimize ? "extended" : "disabled",
    logSeverityLevel: 3,
  });
  return { session, Tensor };
}
