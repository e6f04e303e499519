// Lays out the layers of a background or a mask.
import type { BackgroundLayer, RoundedRect } from "../../generated/queries";
import { type Area, covers, intersection, isEmpty, type Point, snapped } from "./geometry";
import { gradient } from "./gradients";
import { fitted, placed, urlsIn } from "./images";
import type { List, Loaded } from "./list";
import { color, length, type Style, split, words } from "./values";

/** The boxes of an element by their names in CSS, and the part of the background that its border leaves to be seen. */
export type Shapes = Record<"border-box" | "padding-box" | "content-box" | "seen", RoundedRect>;

/** A layer, which may show only through the element's text. */
export type Laid = BackgroundLayer & { throughText?: boolean };

const REPEATS: Record<string, string> = { "repeat-x": "repeat no-repeat", "repeat-y": "no-repeat repeat" };

export const shapeNamed = (shapes: Shapes, name: string) => shapes[name as keyof Shapes] ?? shapes["border-box"];

function sizeOf(value: string, area: Area, image: Loaded | undefined): Point {
  const natural: Point | undefined = image?.hasRatio ? [image.file.width, image.file.height] : undefined;
  const whole: Point = [area[2], area[3]];
  if (value === "cover" || value === "contain") return natural ? fitted(natural, area, value) : whole;
  const [across = "auto", down = "auto"] = words(value);
  const [width, height] = [length(across, area[2]), length(down, area[3])];
  if (across !== "auto" && down !== "auto") return [width, height];
  if (across !== "auto") return [width, natural ? (width * natural[1]) / natural[0] : area[3]];
  if (down !== "auto") return [natural ? (height * natural[0]) / natural[1] : area[2], height];
  if (!natural) return whole;
  return image?.hasSize ? natural : fitted(natural, area, "contain");
}

/** The layers of the `background` or the `mask`, from the bottom up, or nothing if one cannot be described. */
export function layersOf(list: List, style: Style, property: string, shapes: Shapes): Laid[] | undefined {
  const images = split(style.getPropertyValue(`${property}-image`));
  const layers: Laid[] = [];
  const part = (name: string, index: number) => {
    const values = split(style.getPropertyValue(`${property}-${name}`));
    return values[index % values.length] ?? "normal";
  };
  for (const [index, image] of images.entries()) {
    if (image === "none") continue;
    const loaded = image.startsWith("url(") ? list.loaded.get(urlsIn(image)[0] ?? "") : undefined;
    // A background whose image did not load draws nothing.
    if (image.startsWith("url(") && !loaded && property === "background") continue;
    const origin = shapeNamed(shapes, part("origin", index)).rect;
    const repeat = part("repeat", index);
    const [across, down = across] = words(REPEATS[repeat] ?? repeat);
    const size = sizeOf(part("size", index), origin, loaded);
    if (across === "round") size[0] = origin[2] / Math.max(Math.round(origin[2] / size[0]), 1);
    if (down === "round") size[1] = origin[3] / Math.max(Math.round(origin[3] / size[1]), 1);
    const exact = placed(size, origin, part("position", index));
    const tile = repeat === "no-repeat" ? snapped(exact) : exact;
    if (!(tile[2] > 0 && tile[3] > 0)) continue;
    if (loaded?.isForeign || repeat.includes("space")) return undefined;
    const paint = loaded
      ? { kind: "image" as const, image: list.imageIndex(loaded), rect: tile }
      : gradient(image.replaceAll("currentcolor", style.color), tile);
    if (!paint) return undefined;
    const area = shapeNamed(shapes, part("clip", index));
    const [x, , width] = across === "no-repeat" ? tile : area.rect;
    const [, y, , height] = down === "no-repeat" ? tile : area.rect;
    const extent = intersection([x, y, width, height], area.rect);
    if (isEmpty(extent)) continue;
    const layer: Laid = { paint, area };
    if (!covers(extent, area.rect)) layer.extent = extent;
    if (!covers(tile, intersection(extent, shapes.seen.rect))) layer.tile = tile;
    if (part("blend-mode", index) !== "normal") layer.blend = part("blend-mode", index);
    if (part("clip", index) === "text") layer.throughText = true;
    layers.unshift(layer);
  }
  const fill = color(property === "background" ? style.backgroundColor : "transparent");
  if (fill[3]) {
    const clip = part("clip", images.length - 1);
    const area = shapeNamed(shapes, clip);
    layers.unshift({ paint: { kind: "solid", color: fill }, area, ...(clip === "text" && { throughText: true }) });
  }
  return layers;
}
