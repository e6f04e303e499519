// Gathers the text of one paragraph, and measures where each of its letters lies.
import type { RunStyle, TextItem, TextRun } from "../../generated/queries";
import { type Area, covers, type Matrix, overlaps, transformed, union } from "./geometry";
import { inkOf, type Letter, linesOf, spansOf, withEllipsis } from "./lines";
import type { List } from "./list";
import { cased, measured, runStyle } from "./styles";
import { length, px, type Style } from "./values";

/** What a text takes from the elements around it, beyond what CSS inherits. */
export type Inherited = Partial<Pick<RunStyle, "decorations" | "script" | "highlight" | "color">> & {
  /** The background that shows through the letters, for each line of the element that has it. */
  paints?: { area: Area; paint: NonNullable<RunStyle["paint"]> }[];
};

const graphemes = new Intl.Segmenter();
const UPRIGHT = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/u;
const SOFT_HYPHEN = "\u00ad";
const MASKS: Record<string, string> = { disc: "•", circle: "◦", square: "■" };
const TURNS: Record<string, Matrix> = { 90: [0, 1, -1, 0, 0, 0], [-90]: [0, -1, 1, 0, 0, 0] };

export const lettersIn = (text: string) => graphemes.segment(text);

const hasMiddleOf = (area: Area, [x, y, width, height]: Area) => covers(area, [x + width / 2, y + height / 2, 0, 0]);

function alignOf({ textAlign, direction }: Style): TextItem["align"] {
  const [start, end] = direction === "rtl" ? (["right", "left"] as const) : (["left", "right"] as const);
  const side = /left|right|center|justify/.exec(textAlign)?.[0] as TextItem["align"] | undefined;
  return side ?? (textAlign === "end" ? end : start);
}

/** What all the paragraphs of a block share. */
export interface Block {
  layer: number;
  style: Style;
  content: Area;
  role: TextItem["role"];
  /** The styles of `::first-letter` and `::first-line`, until the first paragraph has used them. */
  firstLetter?: Style;
  firstLine?: Style;
  /** How many more lines `line-clamp` allows. The blocks within a clamped one share this. */
  clamp?: { lines: number; endsEarly: boolean };
}

export class Paragraph {
  isInterrupted = false;
  private readonly runs: TextRun[] = [];
  private readonly letters: Letter[] = [];
  private readonly range: Range;
  private readonly turn: TextItem["turn"];
  /** The last few characters. */
  private tail = "";
  private keepsIndent = false;

  constructor(
    private readonly list: List,
    private readonly block: Block,
  ) {
    this.range = list.survey.document.createRange();
    const mode = block.style.writingMode;
    if (mode !== "horizontal-tb") this.turn = mode === "sideways-lr" ? -90 : 90;
  }

  breakLine(): void {
    const last = this.runs.at(-1);
    if (last) last.text = `${last.text.replace(/ $/, "")}\n`;
    this.tail = "\n";
  }

  add(node: Text, style: Style, { paints, ...inherited }: Inherited, source: Pick<TextRun, "layer" | "href">): void {
    const collapse = style.getPropertyValue("white-space-collapse");
    const keepsSpaces = collapse === "preserve" || collapse === "break-spaces";
    const isSeen = style.visibility === "visible" && px(style.fontSize) > 0;
    if (!isSeen || (!keepsSpaces && !this.tail && !/[^ \t\n\r\f]/.test(node.data))) return;
    this.keepsIndent ||= keepsSpaces;
    const mask = MASKS[style.getPropertyValue("-webkit-text-security")];
    const isVertical = style.writingMode.startsWith("vertical") && style.textOrientation !== "sideways";
    const allUpright = style.textOrientation === "upright";
    let current: { from: Style; run: TextRun; look: RunStyle; transform: string } | undefined;
    for (const { segment, index } of lettersIn(node.data)) {
      const isBreak = segment.endsWith("\n") && collapse !== "collapse";
      const isSpace = !isBreak && !keepsSpaces && /^[ \t\n\r\f]+$/.test(segment);
      if (isSpace && /(^|[ \n])$/.test(this.tail)) continue;
      const cell = isBreak ? undefined : this.cellOf(node, index, segment.length);
      const from = this.styleAt(segment, cell) ?? style;
      const slice =
        cell && paints && paints.length > 1 ? paints.find(({ area }) => hasMiddleOf(area, cell)) : undefined;
      const paint: RunStyle["paint"] = slice?.paint ?? current?.look.paint ?? paints?.[0]?.paint;
      if (current?.from !== from || current.look.paint !== paint) {
        const look = { ...runStyle(this.list.survey.document, from), ...inherited, paint };
        const run = { text: "", style: this.list.styleIndex(look), ...source };
        this.runs.push(run);
        current = { from, run, look, transform: from.textTransform };
      }
      const { run, look, transform } = current;
      const text = isBreak ? "\n" : isSpace ? " " : (mask ?? cased(segment, this.tail, transform, look.lang));
      run.text += text;
      this.tail = (this.tail + text).slice(-4);
      if (!cell || text === "\t") continue;
      const [x, top, width, height] = cell;
      const upright = (isVertical && (allUpright || UPRIGHT.test(text))) || undefined;
      const baseline = Math.round(top) + look.ascent;
      const shown = text === SOFT_HYPHEN ? "-" : text;
      // A capital can be two letters, as that of ß is.
      const parts = shown.length > segment.length ? [...lettersIn(shown)].map((each) => each.segment) : [shown];
      const share = width / parts.length;
      const place = { run: this.runs.length - 1, width: share, top, height, baseline, upright };
      this.letters.push(...parts.map((part, at) => ({ ...place, text: part, x: x + at * share })));
    }
  }

  /** The paragraph as an item, with those of its lines that touch `seen`. */
  item(seen?: Area): TextItem | undefined {
    if (!this.letters.length) return undefined;
    const { block, runs, list } = this;
    const { style } = block;
    block.firstLine = block.firstLetter = undefined;
    const last = runs.at(-1) as TextRun;
    last.text = last.text.replace(this.keepsIndent ? /\n$/ : /[ \n]$/, "");
    const rtl = style.direction === "rtl";
    const content = this.inLineSpace(block.content);
    const all = this.shortened(linesOf(this.letters, this.keepsIndent), content);
    const turned = this.turn && TURNS[this.turn];
    const drawn = all.map((line) => {
      const spans = spansOf(line, rtl);
      const ink = spans.map((span) => inkOf(span, list.styles[runs[span.run]?.style ?? 0] as RunStyle));
      return { spans, ink: transformed(union(ink), turned) };
    });
    const shown = drawn.filter(({ ink }) => !seen || overlaps(ink, seen));
    if (!shown.length) return undefined;
    const cells = union(all.flat().map(({ x, top, width, height }) => [x, top, width, height]));
    const { ascent, descent } = runStyle(list.survey.document, style);
    const lineHeight = px(style.lineHeight) || ascent + descent;
    const leading = (lineHeight - ascent - descent) / 2;
    // Text that lies directly in a flex or grid container has a box of its own, which cannot be measured.
    const [x, , width] = /flex|grid/.test(style.display) ? cells : content;
    const indent = length(style.textIndent.split(" ")[0], width);
    return {
      kind: "text",
      role: block.role,
      layer: block.layer,
      bounds: union(shown.map(({ ink }) => ink)),
      rect: transformed([x, cells[1] - leading, width, cells[3] + 2 * leading], turned),
      align: alignOf(style),
      rtl,
      lineHeight,
      wraps: style.getPropertyValue("text-wrap-mode") !== "nowrap",
      runs,
      lines: shown.map(({ spans }) => spans),
      turn: this.turn,
      indent: indent || undefined,
      interrupted: this.isInterrupted || undefined,
    };
  }

  private inLineSpace(area: Area): Area {
    return transformed(area, this.turn && TURNS[-this.turn]);
  }

  private cellOf(node: Text, start: number, size: number): Area | undefined {
    this.range.setStart(node, start);
    this.range.setEnd(node, start + size);
    const cells = [...this.range.getClientRects()].map((rect) => this.inLineSpace(this.list.survey.area(rect)));
    const filled = cells.filter(([, , width]) => width > 0.02);
    // The letter after a soft hyphen also reports the hyphen, and the letter before it too.
    return node.data[start - 1] === SOFT_HYPHEN ? filled.at(-1) : filled[0];
  }

  /** The style of `::first-letter` or `::first-line`, if a letter has it. */
  private styleAt(text: string, cell: Area | undefined): Style | undefined {
    const { block } = this;
    const { firstLetter } = block;
    if (firstLetter) {
      if (/[\p{L}\p{N}\p{S}]/u.test(text)) block.firstLetter = undefined;
      return firstLetter;
    }
    const before = this.letters.at(-1);
    if (block.firstLine && before && cell && cell[1] > before.top + before.height / 2) block.firstLine = undefined;
    return block.firstLine;
  }

  /** The lines that `line-clamp` and `text-overflow` leave, with their ellipses. */
  private shortened(all: Letter[][], [left, , width]: Area): Letter[][] {
    const { style, clamp, layer } = this.block;
    const lines = all.slice(0, clamp?.lines);
    if (clamp) clamp.lines -= lines.length;
    const isClamped = clamp && !clamp.lines && (lines.length < all.length || clamp.endsEarly);
    const hasEllipsis =
      style.textOverflow === "ellipsis" && style.overflowX !== "visible" && !/flex|grid/.test(style.display);
    const rtl = style.direction === "rtl";
    const overflows = (letter: Letter) => (rtl ? letter.x < left - 0.5 : letter.x + letter.width > left + width + 0.5);
    return lines.map((line) => {
      if (!(isClamped && line === lines.at(-1)) && !(hasEllipsis && line.some(overflows))) return line;
      const { document } = this.list.survey;
      const look = runStyle(document, style);
      const run = this.runs.push({ text: "", style: this.list.styleIndex(look), layer }) - 1;
      const mark = { ...(line[0] as Letter), text: "…", run, width: measured(document, look, "…").width };
      return withEllipsis(line, mark, rtl ? left : left + width, rtl);
    });
  }
}
