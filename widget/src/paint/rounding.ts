import type { Rect } from "../generated/protocol";

/** Firefox gives each edge in whole sixtieths of a pixel of the screen. */
const SCREEN_UNIT = 1 / 60;
/** What designs are made of, from the most likely: whole pixels, halves, quarters and tenths. */
const PARTS_OF_A_PIXEL = [1, 2, 4, 10];

/** The simplest rect that Firefox could have measured as `rect`, so that a box 163 wide is not 162.99 at 74%. */
export function withoutRoundingError({ x, y, width, height }: Rect, zoom: number): Rect {
  const error = (1.5 * SCREEN_UNIT) / zoom + SCREEN_UNIT / 2;
  const simplest = (value: number) => {
    const candidates = PARTS_OF_A_PIXEL.map((parts) => Math.round(value * parts) / parts);
    return candidates.find((each) => Math.abs(each - value) <= error) ?? value;
  };
  return { x: simplest(x), y: simplest(y), width: simplest(width), height: simplest(height) };
}
