import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { withoutRoundingError } from "./rounding";

const pixels = fc.integer({ min: 1, max: 5000 });
const zooms = fc.double({ min: 0.1, max: 8, noNaN: true });

test("whole pixels come back whole from Firefox's sixtieths, at any zoom", () => {
  const holds = fc.property(pixels, pixels, zooms, (x, width, zoom) => {
    const left = Math.round(x * zoom * 60) / 60 / zoom;
    const right = Math.round((x + width) * zoom * 60) / 60 / zoom;
    const rect = withoutRoundingError({ x: left, y: left, width: right - left, height: right - left }, zoom);
    deepEqual(rect, { x, y: x, width, height: width });
  });
  fc.assert(holds, { seed: 1 });
});

test("a fraction that is meant stays", () => {
  const rect = { x: 10.5, y: 0.25, width: 33.35, height: 12.1 };
  deepEqual(withoutRoundingError(rect, 2), rect);
});
