import { existsSync } from "node:fs";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { packagePath } from "../../base/package-files.js";

/** Skills and transcripts are untrusted text. If any became markup, it could still not run, load or send anything. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** The built dashboard. Its files hold no data, so they need no token. */
export function dashboard(): Hono {
  const root = packagePath("dist", "web");
  const app = new Hono();
  if (!existsSync(root)) return app.get("/", (c) => c.text("The dashboard is not built. Run `npm run build`.", 404));
  const files = serveStatic({ root });
  return app.on("GET", ["/", "/assets/:file"], (c, next) => {
    c.header("content-security-policy", CONTENT_POLICY);
    c.header("x-content-type-options", "nosniff");
    c.header("referrer-policy", "no-referrer");
    c.header("cross-origin-opener-policy", "same-origin");
    // An asset's name holds a hash of its content.
    c.header("cache-control", c.req.path === "/" ? "no-cache" : "max-age=31536000, immutable");
    return files(c, next);
  });
}
