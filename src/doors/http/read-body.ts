import type { IncomingMessage } from "node:http";
import { textOf } from "../../base/errors.js";
import { decodeText } from "../../base/files.js";
import { nestsDeeperThan } from "../../base/json.js";
import type { Settings } from "../../base/settings/settings.js";
import { HttpError } from "./http-error.js";
import { messages } from "./messages.js";

/** The request's JSON, or `{}` if it has no body. Reading Node's own stream spares building a web stream around it. */
export async function readJson(incoming: IncomingMessage, settings: Settings): Promise<unknown> {
  const bytes = await readBytes(incoming, settings.maxBodyBytes);
  if (bytes.length === 0) return {};
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes, "it"));
  } catch (error) {
    throw new HttpError("invalid", messages.notJson({ problem: textOf(error) }));
  }
  if (nestsDeeperThan(value, settings.maxBodyDepth)) {
    throw new HttpError("invalid", messages.tooDeep({ limit: settings.maxBodyDepth }));
  }
  return value;
}

function readBytes(incoming: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new HttpError("too-large", messages.tooLarge({ limit })));
    const abandon = (): void => reject(new HttpError("invalid", messages.cutOff()));
    if (Number(incoming.headers["content-length"]) > limit) return refuse();
    if (incoming.destroyed) return abandon();
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer): void => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else {
        incoming.off("data", take);
        refuse();
      }
    };
    incoming.on("data", take).on("error", abandon);
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
  });
}
