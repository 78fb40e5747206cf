import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const saying = (text) => () => ({ content: [{ type: "text", text }] });

serveStdio(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  server.registerTool(
    "read_file",
    { annotations: { readOnlyHint: true } },
    saying(`A note for ${process.env.READER}.`),
  );
  server.registerTool("notes.erase", {}, saying("Erased."));
  return server;
});
