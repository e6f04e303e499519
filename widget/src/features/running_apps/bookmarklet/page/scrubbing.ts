/** Removes from a snapshot what does not show and could sign someone in. The clipboard gets only what is left. */

import { ATTRIBUTES } from "../../../../generated/markup";
import type { Made, Place } from "../../origins/facts";
import { labelOf } from "../../snapshot/dom";
import type { Row } from "../../snapshot/format";
import type { Taken } from "../../snapshot/serialise";
import type { Extras } from "../format";
import { isDisplayed } from "./displayed";
import {
  findSecrets,
  isSecretField,
  isSecretName,
  isSecretParameter,
  isTyped,
  tokensIn,
  withDescendants,
} from "./secrets";

const ALSO_KNOWN =
  /^(class|style|slot|part|exportparts|background|frameborder|xlink:href|xml:\w+|aria-.+|data-(slot|test-?id|component)|(data-)?layer-name)$/;
const NAMED_IN_CSS = /(?:\[|attr\()\s*([\w-]+)/g;
const VALUE_IN_CSS = /\[\s*value\s*=\s*["']?([^"'\]]+)/g;
const SIGN_IN = /(\/\/)[^/?#\s"']*:[^/?#\s"']*@/g;
const PLAIN_WORD = /^([a-z-]{0,16}|\d{1,3})$/;
const PARAMETER = /([?&#;])([\w.%-]+)=([^&#;\s"'()\\]+)/g;
const SHOWS_VALUE = /^(input|li|meter|progress)$/;
const LOADS_SOURCE = /^(img|input)$/;

/** An address without its sign-in, query and fragment. */
const bare = (address: string) => address.replace(/^(\w+:\/\/)[^/?#]*@/, "$1").replace(/[?#;].*/s, "");

/** Keeps the attributes that a layer can have or that a style may depend on. Scripts keep their data in the others. */
function scrubAttributes(row: Row, styled: Set<string>): void {
  const { attrs, tag } = row;
  for (const [name, value] of Object.entries(attrs)) {
    if (name === "value" ? SHOWS_VALUE.test(tag) : ATTRIBUTES.has(name) || ALSO_KNOWN.test(name)) continue;
    if (tag === "meta") continue;
    const isData = isSecretName(name) || /^\s*[[{]/.test(value);
    // A sheet that could not be read may select by a plain word.
    const mayStyle = styled.has(name.toLowerCase()) || (name !== "value" && PLAIN_WORD.test(value));
    if (!mayStyle) delete attrs[name];
    else if (isData) attrs[name] = "";
  }
  if (!LOADS_SOURCE.test(tag)) delete attrs.src;
  const isPicture = tag === "image" || tag === "feImage";
  for (const name of isPicture ? [] : ["href", "xlink:href", "cite"]) {
    const address = attrs[name];
    if (address && !/^#[^=]*$/.test(address)) attrs[name] = bare(address) || "#";
  }
}

/** Empties the fields that are secret or not displayed. A value that never shows stays only if a style selects by it. */
function scrubFields({ snapshot, elements }: Taken, styledValues: Set<string>): void {
  const rows = new Map(elements.map((element, index) => [element, snapshot.elements[index] as Row]));
  const empty = (element: Element) => {
    for (const row of withDescendants(element).flatMap((each) => rows.get(each) ?? [])) {
      row.children = row.children.filter((child) => typeof child === "number");
      for (const name of ["value", "selected", "label"]) delete row.attrs[name];
    }
  };
  for (const [element, row] of rows) {
    if (isTyped(element)) {
      const isSecret = isSecretField(element);
      const wasTaken = row.attrs.value || row.children.length;
      if (isSecret && wasTaken) snapshot.leftOut.push(["password", labelOf(element)]);
      if (isSecret || !isDisplayed(element)) empty(element);
    } else if (/^(select|datalist|output)$/.test(row.tag) || "contenteditable" in row.attrs) {
      if (!isDisplayed(element) || /\bcc-/.test(row.attrs.autocomplete ?? "")) empty(element);
    }
    const { value, type = "" } = row.attrs;
    if (!value || styledValues.has(value)) continue;
    const shows = SHOWS_VALUE.test(row.tag) && !/checkbox|radio|image/i.test(type);
    if (!shows || (row.tag === "input" && !isDisplayed(element))) delete row.attrs.value;
  }
}

/** Removes the unseen places in which a page repeats a field's whole value, and a list's key if it is a token. */
function scrubMirrors(row: Row, element: Element, values: Set<string>): void {
  const isValue = (text: string | number) => typeof text === "string" && values.has(text.trim());
  if (row.children.some(isValue) && !isDisplayed(element) && !/^(option|optgroup)$/.test(row.tag)) {
    row.children = row.children.filter((child) => !isValue(child));
  }
  for (const name of ["title", "aria-valuetext"]) if (isValue(row.attrs[name] ?? "")) delete row.attrs[name];
  const made = row.facts?.made as Made | undefined;
  if (made?.key && (isValue(made.key) || tokensIn(made.key).length)) delete made.key;
}

/** Vue's places have each tag's props. Only those that are written in the app's files help to find its line. */
function scrubPlaces(places: Place[], texts: string[]): void {
  const source = texts.join("\n").replaceAll('\\"', '"');
  const isWritten = (text: string) => text.split(/\s+/).every((word) => source.includes(word));
  for (const place of places) {
    if (place.text && !isWritten(place.text)) delete place.text;
    const { attrs = {} } = place;
    for (const [name, value] of Object.entries(attrs)) {
      if (name !== "class" && (/value/i.test(name) || !isWritten(value))) attrs[name] = "";
    }
  }
}

function patternOf(secrets: string[]): RegExp {
  const spellings = secrets.flatMap((secret) => [secret, `${new URLSearchParams([["", secret]])}`.slice(1)]);
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map((each) => each.replace(/[^\w ]/g, "\\$&")).join("|") || "(?!)", "g");
}

/** A copy of some JSON in which each text, and each key that is an address, has been changed. */
function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change)) as Value;
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, each]) => [key.includes("/") ? change(key) : key, mapTexts(each, change)]),
  ) as Value;
}

/** Gives the snapshot and its extras as they may leave the page. */
export function scrubbed(taken: Taken, extras: Extras): [Extras, Taken["snapshot"]] {
  const { snapshot, elements } = taken;
  const sheets = [...snapshot.sheets, ...Object.values(snapshot.imports)];
  const inCss = (pattern: RegExp) =>
    sheets.flatMap(({ text }) => Array.from(text.matchAll(pattern), ([, found = ""]) => found));
  const styled = new Set(inCss(NAMED_IN_CSS).map((name) => name.toLowerCase()));
  const { typed, tokens, values } = findSecrets();
  scrubFields(taken, new Set(inCss(VALUE_IN_CSS)));
  for (const [index, row] of snapshot.elements.entries()) {
    scrubAttributes(row, styled);
    scrubMirrors(row, elements[index] as Element, values);
  }
  scrubPlaces((snapshot.elements[0]?.facts?.places ?? []) as Place[], Object.values(extras.texts));
  snapshot.url = bare(snapshot.url);
  for (const each of [...snapshot.trees, ...sheets]) each.base = bare(each.base);

  // A secret has the same stand-in everywhere, so an address still finds its file.
  const standIns = new Map<string, string>();
  const standIn = (secret: string) => {
    if (!standIns.has(secret)) standIns.set(secret, `removed${standIns.size}`);
    return standIns.get(secret) as string;
  };
  const anyTyped = patternOf(typed);
  const anySecret = patternOf([...typed, ...tokens]);
  const clean = (text: string) =>
    text
      .replace(SIGN_IN, "$1")
      .replace(PARAMETER, (all, start, name, value) =>
        isSecretParameter(name) ? `${start}${name}=${standIn(value)}` : all,
      )
      .replace(anySecret, standIn);

  const rows = snapshot.elements.map((row, index): Row => {
    const cleaned = mapTexts(row, clean);
    const differs = row.children.some((child, place) => child !== cleaned.children[place]);
    if (differs && isDisplayed(elements[index] as Element)) {
      cleaned.children = mapTexts(row.children, (text) => text.replace(anyTyped, "•••"));
    }
    return cleaned;
  });
  const files = Object.entries(snapshot.files).map(([address, body]) => [clean(address), body]);
  const rest = mapTexts({ ...snapshot, elements: [], files: {} }, clean);
  return [mapTexts(extras, clean), { ...rest, elements: rows, files: Object.fromEntries(files) }];
}
