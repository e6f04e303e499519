// Runs inside the compared page. It measures, and tries the changes that the host asks for; the host draws the conclusions.
import type { SurveyProperties } from "../../generated/queries";
import { addRules, type Change, makeChange } from "./changes";
import { selectorOf } from "./selectors";
import { type Entry, type Four, Survey } from "./survey";

/** A box's number, its side (left, top, right, bottom), and where the design has that side. */
type Edge = [number, number, number];

const AT_REST =
  "*,::before,::after{transition:none!important;caret-color:transparent!important;overflow-anchor:none!important;scroll-behavior:auto!important}";

const sideOf = ([x, y, width, height]: Four, side: number) => [x, y, x + width, y + height][side] as number;

export class Probe {
  private readonly survey: Survey;
  private readonly scrolled: [Element, number, number][];
  private tours: Edge[][] = [];
  private marks: number[] = [];
  private tolerance = 0;
  private held: (() => void)[] = [];

  constructor(root: Element | null) {
    this.survey = new Survey(root ?? document.documentElement, false);
    const elements = [...new Set(this.survey.entries.map((entry) => entry.element))];
    for (const element of new Map(elements.map((each) => [each.getRootNode(), each])).values())
      addRules(element, AT_REST);
    this.scrolled = elements
      .filter((each) => each.scrollLeft || each.scrollTop)
      .map((each) => [each, each.scrollLeft, each.scrollTop]);
  }

  /** The root's box on the whole page. */
  area(): Four {
    const { x, y, width, height } = this.survey.rootRect();
    return [x + scrollX, y + scrollY, width, height];
  }

  size(): number {
    return this.survey.entries.length;
  }

  read(properties: SurveyProperties) {
    return this.survey.read(properties);
  }

  /** The entries whose elements match a selector, or null if it is not one. */
  matching(selector: string): number[] | null {
    const { entries } = this.survey;
    try {
      return [...entries.keys()].filter((index) => entries[index]?.element.matches(selector) && index);
    } catch {
      return null;
    }
  }

  selectors(groups: number[][]): string[] {
    return groups.map((group) => {
      const entries = group.map((index) => this.survey.entries[index] as Entry);
      return selectorOf([...new Set(entries.map((entry) => entry.element))]) + (entries[0]?.pseudo ?? "");
    });
  }

  placesAmong(elements: Element[], groups: number[][]): number[][] {
    return groups.map((group) => group.map((index) => elements.indexOf((this.survey.entries[index] as Entry).element)));
  }

  /** Sets the edges that `breaks` goes along: one list for each axis. */
  aimAt({ tours, tolerance }: { tours: Edge[][]; tolerance: number }): void {
    this.tours = tours;
    this.tolerance = tolerance;
    this.marks = [...new Set(tours.flat().map(([box]) => box))];
  }

  /** Each place in a tour where the page's distance from the design changes: the axis, the place and the change. */
  breaks(): [number, number, number][] {
    const rects = new Map(this.survey.rects(this.marks).map((rect, index) => [this.marks[index], rect]));
    const found: [number, number, number][] = [];
    for (const [axis, tour] of this.tours.entries()) {
      let level: number | undefined;
      for (const [place, [box, side, wanted]] of tour.entries()) {
        const distance = sideOf(rects.get(box) as Four, side) - wanted;
        level ??= distance;
        if (Math.abs(distance - level) <= this.tolerance) continue;
        found.push([axis, place, distance - level]);
        level = distance;
      }
    }
    return found;
  }

  /** How many breaks there would be after each of some sets of changes. None is kept. */
  attempt(trials: Change[][]): number[] {
    return trials.map((changes) => {
      const undos = changes.map((change) => makeChange(this.survey.entries, change));
      this.scrollBack();
      const { length } = this.breaks();
      for (const undo of undos.reverse()) undo();
      this.scrollBack();
      return length;
    });
  }

  /** Makes some changes in place of those that it held before. */
  hold(changes: Change[]): void {
    for (const undo of this.held.reverse()) undo();
    this.held = changes.map((change) => makeChange(this.survey.entries, change));
    this.scrollBack();
  }

  /** Makes each set of changes for good, and tells how many of the measured boxes it moved or resized. */
  keep(sets: Change[][]): number[] {
    let before = this.survey.rects(this.marks);
    return sets.map((changes) => {
      for (const change of changes) makeChange(this.survey.entries, change);
      this.scrollBack();
      const after = this.survey.rects(this.marks);
      const moved = after.filter((rect, index) => String(rect) !== String(before[index]));
      before = after;
      return moved.length;
    });
  }

  /** A change that shortens an area's content also scrolls it, and taking the change back does not undo that. */
  private scrollBack(): void {
    for (const [element, left, top] of this.scrolled) element.scrollTo(left, top);
  }
}
