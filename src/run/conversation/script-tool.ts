export * from "./control-tool.js";
