// Replaces the dense series of a finished drawing by pictures.
import { densest, lineWeight, picture, type Request, svgElement } from "./drawing";

/** Returns how many marks became pictures. */
export async function rasterizeInPlace(svg: Element, palette: string[], request: Request): Promise<number> {
  const all = [...svg.querySelectorAll<SVGGraphicsElement>("[data-role=series]")];
  const marks = (series: Element) => series.querySelectorAll("path, text, rect").length;
  const corners = (series: Element) =>
    [...series.querySelectorAll("path")].reduce((sum, path) => sum + (path.getAttribute("d")?.length ?? 0) / 12, 0);
  const weights = all.map((series) => [series, Math.max(marks(series), lineWeight(corners(series), request))] as const);
  const dense = densest(new Map(weights), request.maxMarks);
  if (!dense.size) return 0;
  document.body.replaceChildren(svg);
  const [width, height] = ["width", "height"].map((side) => Number(svg.getAttribute(side))) as [number, number];
  const byParent = new Map<SVGGraphicsElement, SVGGraphicsElement[]>();
  let count = 0;
  for (const series of all.filter((each) => dense.has(each))) {
    const parent = series.parentNode as SVGGraphicsElement;
    byParent.set(parent, [...(byParent.get(parent) ?? []), series]);
    count += Math.max(marks(series), Math.round(corners(series)));
  }
  const matrices = [...byParent.keys()].map((parent) => parent.getCTM() ?? new DOMMatrix());
  svg.remove();
  for (const [index, [parent, members]] of [...byParent].entries()) {
    const matrix = matrices[index] as DOMMatrix;
    const place = svgElement("g", { transform: asTransform(matrix.inverse()) });
    parent.insertBefore(place, members[0] ?? null);
    const alone = svgElement("svg", { width, height });
    const inner = svgElement("g", { transform: asTransform(matrix) });
    inner.append(...members);
    alone.append(...[...svg.querySelectorAll("defs")].map((each) => each.cloneNode(true)), inner);
    const markup = recoloredMarkup(new XMLSerializer().serializeToString(alone), palette, request.colors);
    place.append(picture(await painted(markup, width, height, request.density), 0, 0, width, height));
  }
  return count;
}

const asTransform = ({ a, b, c, d, e, f }: DOMMatrix) => `matrix(${[a, b, c, d, e, f].join(" ")})`;

function recoloredMarkup(markup: string, palette: string[], colors: string[]): string {
  return markup.replace(/rgb\((\d+), ?(\d+), ?(\d+)\)/g, (written, ...channels) => {
    const hex = channels.slice(0, 3).map((each) => Number(each).toString(16).padStart(2, "0"));
    return colors[palette.indexOf(`#${hex.join("")}`)] ?? written;
  });
}

async function painted(markup: string, width: number, height: number, density: number): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: width * density, height: height * density });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
