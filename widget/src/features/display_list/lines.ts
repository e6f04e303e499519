// Joins measured letters into lines and spans, and cuts a line short as an ellipsis does.
import type { RunStyle, TextSpan } from "../../generated/queries";
import { round } from "../../headless/measure";
import { type Area, fromEdges, grown, union, withShadows } from "./geometry";

/** One grapheme where the browser has put it. */
export interface Letter {
  text: string;
  run: number;
  x: number;
  width: number;
  top: number;
  height: number;
  baseline: number;
  upright?: boolean;
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** Two letters touch if no more than this lies between them. */
const TOUCHING = 0.3;
/** How far a glyph may stand out of its line, in font sizes. */
const OVERHANG = 0.15;

const isSpace = ({ text }: Letter) => !text.trim();

export function linesOf(letters: Letter[], keepsIndent = false): Letter[][] {
  const lines: Letter[][] = [];
  let before: Letter | undefined;
  for (const letter of letters) {
    const apart = before && Math.abs(letter.top + letter.height / 2 - before.top - before.height / 2);
    if (!before || (apart as number) > Math.max(letter.height, before.height) / 2) lines.push([]);
    lines.at(-1)?.push(letter);
    before = letter;
  }
  const trimmed = lines.map((line) => {
    const first = keepsIndent ? 0 : line.findIndex((letter) => !isSpace(letter));
    return line.slice(first, line.findLastIndex((letter) => !isSpace(letter)) + 1);
  });
  return trimmed.filter((line) => line.length);
}

/** The direction that a letter has whatever is around it, if it has one. */
function ownDirection({ text }: Letter): boolean | undefined {
  if (/\p{Nd}/u.test(text)) return false;
  return /\p{L}/u.test(text) ? RIGHT_TO_LEFT.test(text) : undefined;
}

export function spansOf(line: Letter[], isRtl: boolean): TextSpan[] {
  const pieces: { letters: Letter[]; rtl?: boolean }[] = [];
  for (const letter of line) {
    const piece = pieces.at(-1);
    const last = piece?.letters.at(-1);
    const own = ownDirection(letter);
    const isAlike = last?.run === letter.run && last.baseline === letter.baseline && last.upright === letter.upright;
    const goes = (rtl: boolean) => {
      if (!piece || !last || !isAlike || piece.rtl === !rtl || (rtl && own === false) || (!rtl && own)) return false;
      return Math.abs(rtl ? letter.x + letter.width - last.x : last.x + last.width - letter.x) < TOUCHING;
    };
    const rtl = [false, true].find(goes);
    if (piece && rtl !== undefined) {
      piece.letters.push(letter);
      piece.rtl = rtl;
    } else pieces.push({ letters: [letter], rtl: own });
  }
  return pieces.map(({ letters, rtl = isRtl }) => {
    const { run, baseline, upright } = letters[0] as Letter;
    const [x, , width] = union(letters.map((letter) => [letter.x, 0, letter.width, 0]));
    const text = letters.map((letter) => letter.text).join("");
    const places = letters.map((letter): [string, number] => [letter.text, round(letter.x)]);
    return { run, text, x: round(x), baseline, width: round(width), rtl, letters: places, upright };
  });
}

/** A line that ends in `mark` and does not pass `limit`. Its first letter always stays. */
export function withEllipsis(line: Letter[], mark: Letter, limit: number, isRtl: boolean): Letter[] {
  const fits = ({ x, width }: Letter) =>
    isRtl ? x - mark.width >= limit - 0.02 : x + width + mark.width <= limit + 0.02;
  const kept = line.filter((letter, index) => !index || fits(letter));
  const [left, , width] = union(kept.map((letter) => [letter.x, 0, letter.width, 0]));
  const { baseline, top } = kept.at(-1) as Letter;
  return [...kept, { ...mark, baseline, top, x: isRtl ? left - mark.width : left + width }];
}

/** All that a span may paint. */
export function inkOf({ x, width, baseline }: TextSpan, style: RunStyle): Area {
  const lowest = Math.max(style.descent, ...style.decorations.map(({ offset, thickness }) => offset + 3 * thickness));
  const cell = fromEdges(x, baseline - style.ascent, x + width, baseline + lowest);
  return withShadows(grown(cell, OVERHANG * style.size + (style.stroke?.[0] ?? 0)), style.shadows);
}
