import { originsAnnotator } from "../origins/annotator";
import type { Facts, Snapshot } from "./format";

/** Adds facts to one snapshot. It runs in the page's own world, and is ignored if it throws. */
export interface Annotator {
  /** Is called parents first. */
  element?(element: Element): Facts | undefined;
  sheet?(sheet: CSSStyleSheet): Facts | undefined;
  /** `elements` has the live element of each row. */
  finish?(snapshot: Snapshot, elements: Element[]): Promise<void>;
}

export const annotators: (() => Annotator)[] = [originsAnnotator];
