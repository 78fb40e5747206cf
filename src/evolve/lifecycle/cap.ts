export * from "./archive.js";
