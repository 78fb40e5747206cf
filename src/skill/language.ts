/** Whether a text is mostly Chinese. A character carries about as much as three letters. */
export function isChinese(text: string): boolean {
  return 3 * (text.match(/\p{sc=Han}/gu)?.length ?? 0) > (text.match(/[a-z]/gi)?.length ?? 0);
}

/** Whether a text is mostly Chinese, its code aside. */
export const isChineseProse = (text: string): boolean => isChinese(text.replace(/`[^`]*`/g, ""));
