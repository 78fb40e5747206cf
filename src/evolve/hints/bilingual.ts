/** The simplified characters that patterns use, each followed by its traditional form. */
const PAIRS =
  "记記过過说說讲講这這样樣对對错錯还還为為么麼没沒应應该該须須请請吗嗎别別许許严嚴后後间間骤驟个個条條环環节節换換调調顺順将將" +
  "执執运運进進开開头頭结結时時当當处處规規则則异異误誤义義词詞补補滚滾销銷暂暫现現来來写寫试試仅僅会會们們无無与與议議权權" +
  "资資户戶确確败敗导導准準类類级級识識里裡谁誰";

const withTraditional = (characters: string): string =>
  characters.replace(/\p{sc=Han}/gu, (each) => each + (PAIRS.match(`${each}(.)`)?.[1] ?? ""));

/** A pattern for any of the alternatives, in either case and in simplified or traditional characters. */
export function bilingual(...alternatives: readonly (RegExp | string)[]): RegExp {
  const source = alternatives.map((each) => (typeof each === "string" ? each : each.source)).join("|");
  const widened = source.replace(/\[([^\]]+)\]|\p{sc=Han}/gu, (whole, set) => `[${withTraditional(set ?? whole)}]`);
  return new RegExp(widened, "i");
}
