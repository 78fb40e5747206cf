import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import ordinary from "../../../vitest.config.ts";
import { OPEN_STORE, standIn, withDatabase } from "./set-up.ts";

// The ordinary suite, with every store on PostgreSQL.
export default defineConfig({
  plugins: [{ name: "database", load: (id) => (id === standIn ? withDatabase(readFileSync(id, "utf8")) : null) }],
  resolve: { alias: [{ find: OPEN_STORE, replacement: standIn }] },
  test: {
    ...ordinary.test,
    // These open no store, or show what happens without one.
    exclude: [
      ...ordinary.test.exclude,
      "src/{skill,hosts,models}/**",
      "src/evolve/{gate,quality}/**",
      "test/deploying/**",
    ],
    globalSetup: "test/further/postgres/set-up.ts",
    env: { TEST_ENGINE: "postgres" },
  },
});
