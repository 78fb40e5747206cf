/** The JSON object in a model's reply. Models wrap it in a code block, and some think aloud first. */
export function jsonIn(reply: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  const answer = reply.split("</think>").at(-1)!;
  return JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1), reviver);
}
