// Draws one chart with its library, which the host has loaded into this page, and returns it as SVG.
import { drawBokeh } from "./bokeh";
import type { Request } from "./drawing";
import { drawPlotly } from "./plotly";
import { drawVega } from "./vega";

const DRIVERS = { plotly: drawPlotly, vega: drawVega, bokeh: drawBokeh };

export async function draw(request: Request) {
  const blocked = new Set<string>();
  const needsNetwork = new Promise<null>((resolve) => {
    document.onsecuritypolicyviolation = ({ blockedURI, effectiveDirective }) => {
      if (!/^https?:/.test(blockedURI) && effectiveDirective !== "connect-src") return;
      blocked.add(blockedURI);
      // A chart can do without a picture, but not without its data.
      if (effectiveDirective === "connect-src") resolve(null);
    };
  });
  // Code that DevTools starts is exempt from the page's ban on `eval`. After a timer it no longer is.
  await nextTask();
  (document.getElementById("fonts") as HTMLElement).textContent = request.fontFaces;
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  try {
    const drawn = await Promise.race([DRIVERS[request.library](JSON.parse(request.spec), request), needsNetwork]);
    document.body.replaceChildren();
    await nextTask();
    return { ...drawn, svg: drawn && new XMLSerializer().serializeToString(drawn.svg), blocked: [...blocked] };
  } catch (error) {
    await nextTask();
    const { message, address } = error as Error & { address?: string };
    return { error: message ?? String(error), blocked: address ? [address] : [...blocked] };
  }
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
