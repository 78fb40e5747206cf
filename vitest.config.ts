import { defineConfig } from "vitest/config";

// Suites under test/further need a service, a browser or a download; .ci/run prepares and names them.
const further = process.env.FURTHER_TESTS;

export default defineConfig({
  test: {
    include: further ? [`test/further/${further}/**/*.test.ts`] : ["src/**/*.test.ts", "test/**/*.test.ts"],
    exclude: further ? [] : ["test/further/**"],
    globalSetup: "test/support/build-once.ts",
    setupFiles: "test/support/isolate.ts",
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
