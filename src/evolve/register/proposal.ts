export * from "./proposals.js";
