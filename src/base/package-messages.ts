import { catalogue } from "./messages/catalogue.js";

export const messages = catalogue("package", {
  notInstalled: {
    en: "This needs {path} of the repertoire package, which a bundle does not hold. Install the package beside the bundle.",
    zh: "此功能需要 repertoire 包中的 {path}，而打包产物里没有它。请在打包产物旁安装该包。",
  },
});
