// Sets LaTeX with MathJax, and joins its hundreds of nested glyphs into a few plain shapes.
import { liteAdaptor } from "mathjax-full/js/adaptors/liteAdaptor.js";
import { RegisterHTMLHandler } from "mathjax-full/js/handlers/html.js";
import { AllPackages } from "mathjax-full/js/input/tex/AllPackages.js";
import { TeX } from "mathjax-full/js/input/tex.js";
import { mathjax } from "mathjax-full/js/mathjax.js";
import { SVG } from "mathjax-full/js/output/svg.js";
import type { FormulaSource, SetFormula } from "../../generated/queries";

/** These hide mistakes, add links and styles, or need a page that MathJax runs in. */
const LEFT_OUT = ["noerrors", "noundefined", "html", "action", "bussproofs"];
/** MathJax draws in thousandths of an em. */
const EM = 1000;

const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);

/** The part of the formula that a stretched bracket's middle piece is cut to. */
type Window = { left: number; top: number; right: number; bottom: number };

export function setFormulas(sources: FormulaSource[]): SetFormula[] {
  // One document for all, so that a macro which one formula defines serves the next.
  const page = mathjax.document("", {
    InputJax: new TeX({
      packages: AllPackages.filter((name) => !LEFT_OUT.includes(name)),
      formatError: (_: unknown, error: Error) => {
        throw error;
      },
    }),
    OutputJax: new SVG({ fontCache: "none" }),
  });
  return sources.map(({ latex, display }) => {
    try {
      // A number at the right margin needs a page's width, so it follows the formula.
      const unnumbered = latex.replace(/\\tag\*?\{([^{}]*)\}/g, "\\qquad\\text{($1)}");
      const lines = display && needsLines(latex) ? `\\displaylines{${unnumbered}}` : unnumbered;
      return flattened(adaptor.innerHTML(page.convert(lines, { display })));
    } catch (error) {
      return { box: [0, 0, 0, 0], shapes: "", error: (error as Error).message };
    }
  });
}

/** Whether a formula has line breaks outside any environment, which MathJax would ignore. */
const needsLines = (latex: string) => latex.includes("\\\\") && !/\\(begin|substack|displaylines)\b/.test(latex);

function flattened(markup: string): SetFormula {
  const svg = new DOMParser().parseFromString(markup, "text/html").querySelector("svg") as SVGSVGElement;
  const outlines = new Map<string, string>();
  const others: string[] = [];

  function visit(element: SVGGraphicsElement, outer: DOMMatrix, color: string, window?: Window): void {
    const own = element.transform?.baseVal.consolidate()?.matrix;
    const matrix = own ? outer.multiply(own) : outer;
    const fill = element.getAttribute("fill") ?? color;
    const isRule = element instanceof SVGRectElement && !element.matches("[data-frame], [fill=none]");
    if (element instanceof SVGPathElement || isRule) {
      // Rules stay apart from glyphs: where outlines that run in opposite directions overlap, they leave a hole.
      const key = `${isRule ? "rule" : "glyph"}|${fill}`;
      const outline = isRule ? rectangle(element as SVGRectElement) : (element.getAttribute("d") ?? "");
      outlines.set(key, (outlines.get(key) ?? "") + transformed(outline, matrix, window));
    } else if (element instanceof SVGSVGElement) {
      const [inner, cut] = nested(element, matrix);
      for (const child of element.children) visit(child as SVGGraphicsElement, inner, fill, cut);
    } else if (element instanceof SVGGElement) {
      for (const child of element.children) visit(child as SVGGraphicsElement, matrix, fill, window);
    } else {
      others.push(standalone(element, matrix, color));
    }
  }

  for (const child of svg.children) visit(child as SVGGraphicsElement, new DOMMatrix(), "currentColor");
  const paths = [...outlines].map(([key, outline]) => {
    const path = document.createElement("path");
    path.setAttribute("d", outline);
    path.setAttribute("fill", key.slice(key.indexOf("|") + 1));
    path.setAttribute("layer-name", key.startsWith("rule") ? "Rules" : "Symbols");
    return path.outerHTML;
  });
  const { x, y, width, height } = svg.viewBox.baseVal;
  return { box: [x / EM, y / EM, width / EM, height / EM], shapes: [...paths, ...others].join("") };
}

function rectangle({ x, y, width, height }: SVGRectElement): string {
  const [left, top] = [x.baseVal.value, y.baseVal.value];
  return `M${left} ${top}H${left + width.baseVal.value}V${top + height.baseVal.value}H${left}Z`;
}

/** The matrix inside a nested drawing, and the window that it shows. */
function nested(svg: SVGSVGElement, outer: DOMMatrix): [DOMMatrix, Window] {
  const [x, y, width, height] = [svg.x, svg.y, svg.width, svg.height].map((each) => each.baseVal.value) as [
    number,
    number,
    number,
    number,
  ];
  const from = outer.transformPoint({ x, y });
  const to = outer.transformPoint({ x: x + width, y: y + height });
  const window = {
    left: Math.min(from.x, to.x),
    right: Math.max(from.x, to.x),
    top: Math.min(from.y, to.y),
    bottom: Math.max(from.y, to.y),
  };
  return [outer.translate(x - svg.viewBox.baseVal.x, y - svg.viewBox.baseVal.y), window];
}

/** Path data with a matrix applied. MathJax's outlines use only absolute lines and curves. */
function transformed(data: string, matrix: DOMMatrix, window?: Window): string {
  let [x, y] = [0, 0];
  let result = "";
  for (const [, command = "", rest = ""] of data.matchAll(/([A-Z])([^A-Z]*)/g)) {
    const numbers = (rest.match(/-?[\d.]+/g) ?? []).map(Number);
    const points: string[] = [];
    while (numbers.length) {
      if (command !== "V") x = numbers.shift() ?? x;
      if (command !== "H") y = numbers.shift() ?? y;
      const point = matrix.transformPoint({ x, y });
      if (window) {
        point.x = Math.min(Math.max(point.x, window.left), window.right);
        point.y = Math.min(Math.max(point.y, window.top), window.bottom);
      }
      points.push(`${Math.round(point.x)} ${Math.round(point.y)}`);
    }
    result += ("HV".includes(command) ? "L" : command) + points.join(" ");
  }
  return result;
}

/** A table's line, a strike or a letter that the font lacks, with what MathJax's style sheet would give it. */
function standalone(element: SVGGraphicsElement, { a, b, c, d, e, f }: DOMMatrix, color: string): string {
  const isText = element instanceof SVGTextElement;
  element.setAttribute("transform", `matrix(${[a, b, c, d, e, f].join(" ")})`);
  if (!element.hasAttribute("fill"))
    element.setAttribute("fill", element.hasAttribute("data-frame") ? "none" : isText ? color : "currentColor");
  if (!isText) {
    element.setAttribute("stroke", color);
    if (!element.hasAttribute("stroke-width")) element.setAttribute("stroke-width", "70");
    if (element.classList.contains("mjx-dashed")) element.setAttribute("stroke-dasharray", "140");
  }
  element.removeAttribute("class");
  return element.outerHTML;
}
