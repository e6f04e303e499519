// Loads the images that a node uses, and places those of `img` elements.
import type { RoundedRect } from "../../generated/queries";
import { withUrls } from "../../paint/resources";
import { drawingOfFile } from "./drawings";
import { type Area, type Item, intersection, type Point, snapped } from "./geometry";
import type { List, Loaded } from "./list";
import type { Box } from "./survey";
import { length, words } from "./values";

export function urlsIn(css: string): string[] {
  const urls: string[] = [];
  withUrls(css, (url) => {
    urls.push(url);
    return url;
  });
  return urls;
}

export function base64Of(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result).replace(/^.*?;base64,/, ""));
  });
}

async function load(list: List, url: string): Promise<Loaded> {
  const image = new Image();
  image.src = url;
  await image.decode();
  const blob = await (await fetch(url)).blob();
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  const file = { mimeType: blob.type.replace(/;.*/, ""), data: await base64Of(blob), width, height };
  if (file.mimeType !== "image/svg+xml") return { file, hasSize: true, hasRatio: true, isForeign: false };
  const root = new DOMParser().parseFromString(await blob.text(), "image/svg+xml").documentElement;
  const hasSize = ["width", "height"].some((name) => /^[^%]*\d[^%]*$/.test(root.getAttribute(name) ?? ""));
  const svg = drawingOfFile(list, root, [width, height]);
  return { file: { ...file, svg }, hasSize, hasRatio: hasSize || root.hasAttribute("viewBox"), isForeign: !svg };
}

/** Loads every image of a node. One that fails is left out. */
export async function loadImages(list: List): Promise<void> {
  const urls = new Set<string>();
  for (const { element, tag, style } of list.survey.boxes) {
    for (const url of urlsIn(`${style.backgroundImage} ${style.maskImage} ${style.listStyleImage}`)) urls.add(url);
    if (tag === "img") urls.add(element.getAttribute("src") ?? "");
    if (tag === "svg") for (const image of element.querySelectorAll("image")) urls.add(image.href.baseVal);
  }
  for (const url of urls) {
    const loaded = /^(blob|data):/.test(url) && (await load(list, url).catch(() => undefined));
    if (loaded) list.loaded.set(url, loaded);
  }
}

/** The size at which something of a natural size just fits an area, or just covers it. */
export function fitted([width, height]: Point, area: Area, fit: string): Point {
  const scale = (fit === "cover" ? Math.max : Math.min)(area[2] / width, area[3] / height);
  return [width * scale, height * scale];
}

/** Lays something of a size in an area, as `object-position` and `background-position` do. */
export function placed([width, height]: Point, area: Area, position: string): Area {
  const [x, y] = words(position);
  return [area[0] + length(x, area[2] - width), area[1] + length(y, area[3] - height), width, height];
}

export function imageItem(list: List, { index, style }: Box, loaded: Loaded, clip: RoundedRect): Item {
  const natural: Point = [loaded.file.width, loaded.file.height];
  const contained = fitted(natural, clip.rect, "contain");
  const sizes: Record<string, Point> = {
    contain: contained,
    cover: fitted(natural, clip.rect, "cover"),
    none: natural,
    "scale-down": contained[0] < natural[0] ? contained : natural,
  };
  const size = loaded.hasRatio ? sizes[style.objectFit] : undefined;
  const rect = size ? snapped(placed(size, clip.rect, style.objectPosition)) : clip.rect;
  const pixelated = /pixelated|crisp-edges/.test(style.imageRendering);
  const bounds = intersection(rect, clip.rect);
  return { kind: "image", layer: index, bounds, image: list.imageIndex(loaded), rect, clip, pixelated };
}
