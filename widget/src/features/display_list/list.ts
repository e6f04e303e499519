import type { ListImage, RunStyle } from "../../generated/queries";
import type { Survey } from "./survey";

/** An image that has loaded. An SVG file may have no size of its own, or only a ratio. */
export interface Loaded {
  file: ListImage;
  hasSize: boolean;
  hasRatio: boolean;
  /** Only a picture can show it. */
  isForeign: boolean;
}

/** The tables that the items of a list share, as they grow. */
export class List {
  readonly styles: RunStyle[] = [];
  readonly images: ListImage[] = [];
  readonly loaded = new Map<string, Loaded>();
  private readonly styleIndexes = new Map<string, number>();

  constructor(readonly survey: Survey) {}

  styleIndex(style: RunStyle): number {
    const key = JSON.stringify(style);
    if (!this.styleIndexes.has(key)) this.styleIndexes.set(key, this.styles.push(style) - 1);
    return this.styleIndexes.get(key) as number;
  }

  imageIndex({ file }: Loaded): number {
    const index = this.images.indexOf(file);
    return index < 0 ? this.images.push(file) - 1 : index;
  }
}
