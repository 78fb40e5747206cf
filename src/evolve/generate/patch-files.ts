export * from "./draft.js";
