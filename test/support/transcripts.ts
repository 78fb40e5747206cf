/** Builders of transcripts in each host's format. Every record is a second after the one before. */
let clock = Date.now() - 3 * 86_400_000;
const now = () => {
  clock += 1_000;
  return new Date(clock).toISOString();
};

export const jsonLines = (...records) =>
  `${records
    .flat()
    .map((record) => JSON.stringify(record))
    .join("\n")}\n`;

export function claudeSession(sessionId, shared = {}) {
  const record = (type, content, more) => ({
    type,
    sessionId,
    timestamp: now(),
    message: { content },
    ...shared,
    ...more,
  });
  const call = (name, input, result = "ok", failed = false) => {
    const id = `toolu_${clock}`;
    return [
      record("assistant", [{ type: "tool_use", id, name, input }]),
      record("user", [{ type: "tool_result", tool_use_id: id, content: result, is_error: failed }]),
    ];
  };
  return {
    call,
    user: (text, more = {}) => record("user", text, more),
    reply: (text = "Done.", more = {}) => record("assistant", [{ type: "text", text }], more),
    skill: (skill) => call("Skill", { skill }, `Launching skill: ${skill}`),
  };
}

const rollout = (type, payload) => ({ timestamp: now(), type, payload });
const codexMessage = (role, text) => rollout("response_item", { type: "message", role, content: [{ text }] });

export const codex = {
  header: (id, more = {}) => rollout("session_meta", { id, ...more }),
  context: (text) => codexMessage("user", text),
  user: (text) => [codexMessage("user", text), rollout("event_msg", { type: "user_message", message: text })],
  reply: () => codexMessage("assistant", "Done."),
  event: (payload) => rollout("event_msg", payload),
  /** A call of code mode's `exec`, with the items that its script gave rise to. */
  script(input, items, output = "Script completed") {
    const call_id = `call_${clock}`;
    return [
      rollout("response_item", { type: "custom_tool_call", name: "exec", input, call_id }),
      ...items.map((item) => rollout("event_msg", { type: "item_completed", item })),
      rollout("response_item", { type: "custom_tool_call_output", call_id, output: [{ text: output }] }),
    ];
  },
  shell(cmd, output = "", code = 0) {
    const call_id = `call_${clock}`;
    return [
      rollout("response_item", {
        type: "function_call",
        name: "exec_command",
        arguments: JSON.stringify({ cmd }),
        call_id,
      }),
      rollout("response_item", {
        type: "function_call_output",
        call_id,
        output: `Process exited with code ${code}\nOutput:\n${output}`,
      }),
    ];
  },
};

export const gemini = {
  header: (sessionId) => ({ sessionId, projectHash: "0", startTime: now() }),
  message: (id, type, text, more = {}) => ({ id, timestamp: now(), type, content: [{ text }], ...more }),
};
