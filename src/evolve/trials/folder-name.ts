/** A skill's key as a folder's name: a plugin's prefix is dropped. */
export const folderNameOf = (key: string): string =>
  key.replace(/^.*:/, "").replace(/[^\p{L}\p{N}-]+/gu, "-") || "skill";
