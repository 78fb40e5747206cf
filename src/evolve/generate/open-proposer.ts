export * from "./proposer.js";
