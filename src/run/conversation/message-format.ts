export interface CallReference {
  readonly id: string;
  readonly name: string;
}

/** How one provider or framework writes messages. No method changes its argument. */
export interface MessageFormat<Message, Result> {
  /** The text of a message that the user wrote. */
  requestIn(message: Message): string | undefined;
  /** The calls that the agent must answer. */
  callsIn(message: Message): readonly CallReference[];
  /** The results in a message, and what else it holds. Undefined if it has no result. */
  resultsIn(
    message: Message,
  ): { readonly results: readonly [id: string, Result][]; readonly rest?: Message } | undefined;
  /** Set where each call is a message of its own, and neighbouring calls are answered together. */
  readonly callsStandAlone?: boolean;
  /** Whether a message with calls also says something. */
  speaks(message: Message): boolean;
  /** A message without its calls to one tool. Undefined where a provider would notice, as with signed reasoning. */
  withoutCalls(message: Message, tool: string): Message | undefined;
  failure(call: CallReference, text: string): Result;
  /** The messages that carry a batch's results. */
  answer(results: Result[]): Message[];
  extendRequest(message: Message, text: string): Message;
  extendResult(result: Result, text: string): Result;
}

export type Content<Part> = string | readonly Part[];

/** The text of content that is a string, or a list of parts of which some have text. */
export function textOf(content: Content<object> | null | undefined): string {
  if (typeof content === "string") return content;
  return (content ?? [])
    .flatMap((part) => ("text" in part && typeof part.text === "string" ? part.text : []))
    .join("\n");
}

/** Adds text to such content. `type` is what the format calls a part with text. */
export function withText<Given extends Content<object>>(
  content: Given | null | undefined,
  text: string,
  type = "text",
): Given {
  if (!content) return text as Given;
  return (typeof content === "string" ? `${content}\n\n${text}` : [...content, { type, text }]) as Given;
}

/** OpenAI refuses a reasoning item without the call that followed it, so among such items no call may be left out. */
export function mindingReasoning<Item, Result>(
  format: MessageFormat<Item, Result>,
  items: readonly object[],
): MessageFormat<Item, Result> {
  const reasons = items.some((item) => "type" in item && item.type === "reasoning");
  return reasons ? { ...format, speaks: () => true } : format;
}
