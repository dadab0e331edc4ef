/**
 * Excel does not fit a merged row to its text, so heights and widths are worked out here. The workbook's font is not
 * known. These are Arial's widths in thousandths of an em, since it is wider than Calibri and Aptos.
 */
const NARROW: [characters: string, width: number][] = [
  ["ijl'|", 230],
  [" ftI.,:;!/\\[]", 280],
  ['r()-“”"*{}', 350],
  ["cksvxyzJ^", 500],
  ["abdeghnopquL0123456789$€£#?_–", 560],
  ["FTZ+=<>~×−", 610],
  ["ABEKPSVXY&", 670],
  ["CDHNRUw", 730],
  ["GOQ", 780],
  ["mM%", 880],
];
const WIDTHS = new Map(NARROW.flatMap(([characters, width]) => [...characters].map((one) => [one, width] as const)));
const FIRST_WIDE_CODE = 0x2000;
const BOLD_WIDENING = 1.08;
/** What a cell keeps clear beside its text. */
const CELL_PADDING = 8;
const INDENT_WIDTH = 9;
const LINE_SPACING = 1.32;

export interface Font {
  fontSize: number;
  bold?: boolean;
  indent?: number;
}

const characterWidth = (character: string): number =>
  WIDTHS.get(character) ?? (character < String.fromCharCode(FIRST_WIDE_CODE) && character !== "W" ? 720 : 1020);

function textWidth(text: string, font: Font): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return (width / 1000) * font.fontSize * (font.bold ? BOLD_WIDENING : 1);
}

const margin = (font: Font): number => CELL_PADDING + (font.indent ?? 0) * INDENT_WIDTH;

/** The width, in points, of a cell that holds the text on one line. */
export const cellWidth = (text: string, font: Font): number => Math.ceil(textWidth(text, font) + margin(font));

/** Lines are filled word by word, and a word wider than the cell is broken. */
function lineCount(paragraph: string, room: number, font: Font): number {
  const space = textWidth(" ", font);
  let lines = 1;
  let used = 0;
  for (const word of paragraph.split(" ")) {
    const width = textWidth(word, font);
    if (used > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    const overflow = Math.max(0, Math.ceil(width / room) - 1);
    lines += overflow;
    used += width - overflow * room + space;
  }
  return lines;
}

/** The height, in points, of the text when wrapped in a cell of this width. */
export function textHeight(text: string, width: number, font: Font): number {
  const lines = text.split("\n").reduce((sum, part) => sum + lineCount(part, width - margin(font), font), 0);
  return Math.ceil(lines * font.fontSize * LINE_SPACING);
}
