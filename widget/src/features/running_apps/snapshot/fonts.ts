/** Chooses the font files to keep, and writes the faces that scripts made as CSS. */

import { addressesIn, type Files } from "./files";
import { recordingOf } from "./recording";

const DESCRIPTORS = {
  "font-style": "style",
  "font-weight": "weight",
  "font-stretch": "stretch",
  "unicode-range": "unicodeRange",
  "font-feature-settings": "featureSettings",
  "ascent-override": "ascentOverride",
  "descent-override": "descentOverride",
  "line-gap-override": "lineGapOverride",
  "size-adjust": "sizeAdjust",
};
const ALL_CHARACTERS = "U+0-10FFFF";
const OLD_FORMAT = /\.(eot|svg)([?#]|$)/i;
const LETTER_A = 0x61;

export const familyName = (family: string): string => family.replace(/^["']|["']$/g, "").toLowerCase();

export function loadedFaces(document: Document): FontFace[] {
  const faces: FontFace[] = [];
  document.fonts.forEach((face) => {
    if (face.status === "loaded") faces.push(face);
  });
  return faces;
}

function hasLatin(ranges: string): boolean {
  return ranges.split(",").some((range) => {
    const [first = 0, last = first] = range.split("-").map((end) => Number.parseInt(end.replace(/U\+/i, ""), 16));
    return first <= LETTER_A && LETTER_A <= last;
  });
}

/** Wants a face that the page shows, and the Latin faces of its family, which an edit may need. */
export function wantFace(rule: CSSFontFaceRule, base: string, document: Document, files: Files): void {
  const family = familyName(rule.style.getPropertyValue("font-family"));
  const range = rule.style.getPropertyValue("unicode-range") || ALL_CHARACTERS;
  const shown = loadedFaces(document).filter((face) => familyName(face.family) === family);
  if (!shown.length || !(hasLatin(range) || shown.some((face) => face.unicodeRange === range))) return;
  const address = addressesIn(rule.style.getPropertyValue("src")).find((each) => !OLD_FORMAT.test(each));
  if (address) files.want(address, base, document);
}

/** The `@font-face` rules for the faces that a document's scripts made. */
export function scriptedFaces(document: Document, files: Files): string {
  const rules = loadedFaces(document).map((face) => {
    const source = recordingOf(document)?.fonts.get(face);
    if (source === undefined) return "";
    if (typeof source === "string") files.wantAllIn(source, document.baseURI, document);
    const descriptors = Object.entries(DESCRIPTORS)
      .map(([name, property]) => [name, Reflect.get(face, property)])
      .filter(([, value]) => value && !["normal", "100%", ALL_CHARACTERS].includes(value))
      .map(([name, value]) => `${name}:${value};`);
    const family = JSON.stringify(face.family.replace(/^["']|["']$/g, ""));
    const src = typeof source === "string" ? source : `url(${files.add(source)})`;
    return `@font-face{font-family:${family};${descriptors.join("")}src:${src}}`;
  });
  return rules.join("");
}
