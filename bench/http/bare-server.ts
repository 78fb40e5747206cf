// The baseline: Node's own server around the fastest search library, with no token, checks, log or metrics.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { dataFolder, skillsOf } from "../support/data.js";
import { documentsOf, fts5 } from "../support/peers.js";

const search = await fts5(documentsOf(skillsOf(dataFolder("bare-server.ts DATA"), "pool")));
const server = createServer(async (request, response) => {
  const body = (await json(request)) as { request: string };
  response.setHeader("content-type", "application/json").end(JSON.stringify({ skills: await search(body.request) }));
});
server.listen(0, "127.0.0.1", () => {
  console.log(JSON.stringify({ url: `http://127.0.0.1:${(server.address() as { port: number }).port}`, token: "" }));
});
