// Helps the host to find out which fonts the browser uses, and draws the letters that have no outlines.
import type { StyledText } from "../../generated/queries";
import type { Painter } from "../../paint/painter";
import { fontOf } from "./styles";

/** The host finds the probes by this id. */
const PROBES = "centina-font-probes";
/** The pixels of a letter's picture to an em. */
const EM = 128;

export function fontProbes(painter: Painter, texts: StyledText[]): null {
  const document = painter.iframe.contentDocument as Document;
  document.getElementById(PROBES)?.remove();
  if (!texts.length) return null;
  const holder = document.body.appendChild(document.createElement("section"));
  holder.id = PROBES;
  holder.style.cssText = "position:absolute;opacity:0;white-space:pre";
  for (const { style, text } of texts) {
    const probe = holder.appendChild(document.createElement("p"));
    probe.style.cssText = `font:${fontOf(style)};font-stretch:${style.stretch}%`;
    if (style.lang) probe.lang = style.lang;
    probe.textContent = text;
  }
  holder.getBoundingClientRect();
  return null;
}

export function letterPictures(painter: Painter, letters: StyledText[]): string[] {
  const canvas = (painter.iframe.contentDocument as Document).createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  return letters.map(({ style, text }) => {
    canvas.width = canvas.height = 3 * EM;
    pen.font = fontOf({ ...style, size: EM });
    pen.fillStyle = `rgb(${style.color.slice(0, 3).join(" ")})`;
    pen.fillText(text, EM, 2 * EM);
    return canvas.toDataURL().replace(/^.*?,/, "");
  });
}
