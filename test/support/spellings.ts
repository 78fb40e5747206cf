/** What is typed after `forget --matching`, and a text that it must find. None matches "emile a-b c". */
export const spellings = [
  ["émile", "write to Émile"],
  ["ÉMILE", "write to e\u0301mile"],
  ["проект", "ПРОЕКТ"],
  ["ΟΔΟΣ", "οδος"],
  ["straße", "STRAßE"],
  ["a*b [c]?", "A*B [C]?"],
  ["a.b (c)|^\\", "A.B (C)|^\\"],
  ["红隼", "红隼项目"],
];
