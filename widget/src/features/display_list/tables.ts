// The grid of a table, and its borders where they are collapsed.
import type { BorderSide, TableCell, TableGrid } from "../../generated/queries";
import { type Borders, bordersOf, isCollapsed, NO_BORDER, rule } from "./boxes";
import { type Area, fromEdges, type Item } from "./geometry";
import type { List } from "./list";
import { type Box, isBox } from "./survey";
import { color, over } from "./values";

/** Of two borders that are equally wide, the one whose style comes later here is drawn. */
const STYLES = ["none", "groove", "ridge", "dotted", "dashed", "solid", "double"];
const COLLAPSED_STYLES: Record<string, string> = { inset: "ridge", outset: "groove" };

/** The first row and column that a part of a table covers, and those after its last. */
interface Placed {
  box: Box;
  top: number;
  left: number;
  bottom: number;
  right: number;
}

const childrenOf = (box: Box): Box[] =>
  box.children.filter(isBox).flatMap((child) => (child.style.display === "contents" ? childrenOf(child) : child));
const shownAs = (box: Box, display: RegExp) => childrenOf(box).filter(({ style }) => display.test(style.display));
const spanOf = ({ element }: Box, name: "rowSpan" | "colSpan" | "span") =>
  (element as HTMLTableCellElement & HTMLTableColElement)[name] ?? 1;

/** The parts of a table, with those first whose borders win a tie. */
function partsOf(table: Box) {
  const [cells, rows, sections, columns]: [Placed[], Placed[], Placed[], Placed[]] = [[], [], [], []];
  const loose = shownAs(table, /^table-row$/).length ? [table] : [];
  const groups = [
    ...shownAs(table, /header-group/),
    ...loose,
    ...shownAs(table, /row-group/),
    ...shownAs(table, /footer-group/),
  ];
  /** For each column, the first row in which it is free again. */
  const taken: number[] = [];
  for (const section of groups) {
    const own = shownAs(section, /^table-row$/);
    const end = rows.length + own.length;
    sections.push({ box: section, top: rows.length, bottom: end, left: 0, right: Infinity });
    for (const row of own) {
      const top = rows.length;
      rows.push({ box: row, top, bottom: top + 1, left: 0, right: Infinity });
      let left = 0;
      for (const box of shownAs(row, /^table-cell$/)) {
        while ((taken[left] ?? 0) > top) left++;
        const bottom = Math.min(top + (spanOf(box, "rowSpan") || Infinity), end);
        const right = left + spanOf(box, "colSpan");
        cells.push({ box, top, left, bottom, right });
        while (left < right) taken[left++] = bottom;
      }
    }
  }
  for (const group of shownAs(table, /^table-column/)) {
    const inner = shownAs(group, /^table-column$/);
    for (const box of inner.length ? inner : [group]) {
      const left = columns.at(-1)?.right ?? 0;
      columns.push({ box, top: 0, bottom: rows.length, left, right: left + spanOf(box, "span") });
    }
  }
  const whole = { box: table, top: 0, left: 0, bottom: rows.length, right: taken.length };
  const all = [...cells, ...rows, ...sections, ...columns, whole];
  for (const part of all) part.right = Math.min(part.right, taken.length);
  return { cells, rows, all, whole };
}

function wins(side: BorderSide, held: BorderSide | undefined): boolean {
  if (!held || held.style === "hidden") return !held;
  if (side.style === "hidden") return true;
  const rank = ({ style }: BorderSide) => STYLES.indexOf(COLLAPSED_STYLES[style] ?? style);
  return (side.width - held.width || rank(side) - rank(held)) > 0;
}

/** The border of each edge of the grid: `across` above a slot, and `down` at its start. */
class Edges {
  private readonly sides = new Map<string, BorderSide>();

  constructor(cells: Placed[], all: Placed[], rtl: boolean) {
    for (const { top, left, bottom, right } of cells) {
      const inner = { ...NO_BORDER, style: "hidden" };
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          if (row > top) this.offer("across", row, column, inner);
          if (column > left) this.offer("down", row, column, inner);
        }
      }
    }
    for (const { box, top, left, bottom, right } of all) {
      const [above, east, below, west] = bordersOf(box.style);
      for (let column = left; column < right; column++) {
        this.offer("across", top, column, above);
        this.offer("across", bottom, column, below);
      }
      for (let row = top; row < bottom; row++) {
        this.offer("down", row, left, rtl ? east : west);
        this.offer("down", row, right, rtl ? west : east);
      }
    }
  }

  at(way: "across" | "down", row: number, column: number): BorderSide {
    const side = this.sides.get(`${way} ${row} ${column}`) ?? NO_BORDER;
    const style = COLLAPSED_STYLES[side.style] ?? side.style;
    // One pixel has no room for two shades.
    return { ...side, style: side.width === 1 && /ridge|groove/.test(style) ? "solid" : style };
  }

  private offer(way: string, row: number, column: number, side: BorderSide): void {
    const key = `${way} ${row} ${column}`;
    if (wins(side, this.sides.get(key))) this.sides.set(key, side);
  }
}

/** The rules along the lines of one direction. Neighbours that are alike become one. */
function rulesAlong(layer: number, edges: Edges, way: "across" | "down", lines: number[], stops: number[]): Item[] {
  const isAcross = way === "across";
  const own = (line: number, stop: number) => (isAcross ? edges.at(way, line, stop) : edges.at(way, stop, line));
  const crossing = (line: number, stop: number) =>
    Math.max(
      ...[line - 1, line].map((at) => (isAcross ? edges.at("down", at, stop) : edges.at("across", stop, at)).width),
    );
  return lines.flatMap((place, line) => {
    const rules: Item[] = [];
    for (let start = 0, end = 1; end < stops.length; end++) {
      const side = own(line, start);
      if (end < stops.length - 1 && JSON.stringify(own(line, end)) === JSON.stringify(side)) continue;
      const ends = [start, end].map((stop) => {
        const width = crossing(line, stop);
        // Where two rules meet, the wider one covers the joint.
        const covers = side.width > width || (side.width === width && isAcross);
        return { at: stops[stop] as number, by: (covers ? width : -width) / 2 };
      });
      const [first, last] = ends.sort((a, b) => a.at - b.at) as [(typeof ends)[0], (typeof ends)[0]];
      const [from, to, near, far] = [
        first.at - first.by,
        last.at + last.by,
        place - side.width / 2,
        place + side.width / 2,
      ];
      const rect = isAcross ? fromEdges(from, near, to, far) : fromEdges(near, from, far, to);
      if (side.width && side.color[3]) rules.push(rule(layer, rect, side, isAcross));
      start = end;
    }
    return rules;
  });
}

/** A line that no cell starts or ends at lies where the one before it does. */
function filled(lines: number[]): number[] {
  for (let index = 1; index < lines.length; index++) lines[index] ??= lines[index - 1] as number;
  return lines;
}

/** A table's grid, and the rules that stand for its borders if they are collapsed. */
export function tableOf({ survey }: List, table: Box): { grid: TableGrid; rules: Item[] } | undefined {
  const { cells, rows, all, whole } = partsOf(table);
  if (!cells.length) return undefined;
  const rtl = table.style.direction === "rtl";
  const columns = Array<number>(whole.right + 1);
  const rects = cells.map(({ box }) => survey.rect(box.element));
  cells.forEach(({ left, right }, index) => {
    const [x, , width] = rects[index] as Area;
    columns[left] = rtl ? x + width : x;
    columns[right] ??= rtl ? x : x + width;
  });
  const rowRects = rows.map(({ box }) => survey.rect(box.element));
  const [, lastTop, , lastHeight] = rowRects.at(-1) as Area;
  const tops = [...rowRects.map(([, y]) => y), lastTop + lastHeight];
  const edges = isCollapsed(table.style) ? new Edges(cells, all, rtl) : undefined;
  const described = cells.map(({ box, top, left, bottom, right }): TableCell => {
    let background = color(box.style.backgroundColor);
    for (let up = box.parent; up && up !== table.parent; up = up.parent)
      background = over(background, color(up.style.backgroundColor));
    const [east, west] = rtl ? [left, right] : [right, left];
    const borders: Borders = edges
      ? [
          edges.at("across", top, left),
          edges.at("down", top, east),
          edges.at("across", bottom, left),
          edges.at("down", top, west),
        ]
      : bordersOf(box.style);
    const align = box.style.verticalAlign;
    return {
      layer: box.index,
      row: top,
      column: left,
      rowSpan: bottom - top,
      columnSpan: right - left,
      header: box.tag === "th" || box.parent?.parent?.style.display === "table-header-group",
      verticalAlign: align === "middle" || align === "bottom" ? align : "top",
      background,
      borders,
    };
  });
  filled(columns);
  const rules = edges
    ? [
        ...rulesAlong(table.index, edges, "down", columns, tops),
        ...rulesAlong(table.index, edges, "across", tops, columns),
      ]
    : [];
  return { grid: { columns, rows: tops, cells: described }, rules };
}
