/** Some models want to be told which side of a search a text is on. */
export type TextRole = "query" | "document";

export interface Embedder {
  /** One vector for each text, all of one width and of any length. */
  embed(texts: readonly string[], role: TextRole, signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** An embedding model that is ready for use, and not yet loaded. */
export interface EmbedderSource {
  readonly name: string;
  /** Changes whenever the vectors would. It is safe as a file name. */
  readonly id: string;
  /** False for a service, to which texts travel. */
  readonly isLocal: boolean;
  /** Throws, with the cause, if the runtime that a local model needs is missing or cannot load. */
  check?(): Promise<void>;
  open(): Promise<Embedder>;
}
