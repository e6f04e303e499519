import { perNode } from "../../headless/measure";
import { type Answer, type Answers, register } from "../../headless/plugin";

/** MathJax is a script of its own, so that only a formula pays for loading it. */
const MATH = "/static/math.js";

const setFormulas: Answer<"setFormulas"> = async (sources) => {
  const math: typeof import("./math") = await import(MATH);
  return math.setFormulas(sources);
};

/** A colour as it comes out on an element, in hexadecimal. */
function resolved(element: SVGElement | HTMLElement, color: string): string {
  const before = element.style.floodColor;
  element.style.floodColor = color;
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return color;
  pen.fillStyle = getComputedStyle(element).floodColor;
  element.style.floodColor = before;
  pen.fillRect(0, 0, 1, 1);
  const channels = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  return `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

const chartSetting: Answer<"chartSetting"> = (params, context) =>
  perNode((element, _rect, id) => {
    const { fontFamily, fontSize } = getComputedStyle(element);
    const padding = (sides: string[]) =>
      sides.reduce((sum, side) => sum + Number.parseFloat(getComputedStyle(element).getPropertyValue(side)), 0);
    return {
      width: element.clientWidth - padding(["padding-left", "padding-right"]),
      height: element.clientHeight - padding(["padding-top", "padding-bottom"]),
      font: fontFamily,
      fontSize: Number.parseFloat(fontSize),
      colors: (params.colors[id] ?? []).map((color) => resolved(element, color)),
    };
  })(params, context);

export const queries: Answers<"charts"> = { chartSetting, setFormulas };

register({ queries });
