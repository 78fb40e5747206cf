export default {
  // Relative addresses let a proxy serve the dashboard under any path.
  base: "./",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content policy allows no data: address.
    assetsInlineLimit: 0,
    modulePreload: false,
    // The bundle holds React, whose licence must travel with it.
    license: { fileName: "LICENSES.md" },
  },
};
