export * from "./versions.js";
