import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import type { PaintNode, PaintUpdate } from "../../generated/protocol";
import type { Edit } from "../saving/outbox";
import { fieldCss, withDeclarations } from "./css";
import { Overlay } from "./overlay";
import { orderBetween } from "./placing";
import { playSteps } from "./steps";

const SEEDED = { seed: 7, numRuns: 300 };
const nodeOf = (id: string, parent: string) => ({ id, parent }) as PaintNode;
const editOf = (tool: string, merge?: string): Edit => ({ tool, args: {}, details: { key: "", merge }, page: "" });

test("any number of layers can be put between two others", () => {
  const property = fc.property(fc.array(fc.nat(), { maxLength: 60 }), (places) => {
    const keys = ["Zz", "a0", "a0V", "a1"];
    for (const place of places) {
      const at = place % (keys.length + 1);
      keys.splice(at, 0, orderBetween(keys[at - 1], keys[at]));
    }
    deepEqual(keys, [...new Set(keys)].sort());
  });
  return fc.assert(property, SEEDED);
});

test("whatever is laid over the host's nodes, parents are painted first and nothing is left afterwards", () => {
  const ids = ["a", "b", "c", "d", "e"];
  const id = fc.constantFrom(...ids);
  const override = fc.tuple(id, fc.option(fc.constantFrom("page", ...ids)));
  const property = fc.property(fc.array(fc.array(override, { maxLength: 4 }), { maxLength: 5 }), (rounds) => {
    const host = [nodeOf("a", "page"), nodeOf("b", "a"), nodeOf("c", "b"), nodeOf("d", "page")];
    const [overlay, painted] = [new Overlay(), new Map<string, PaintNode>()];
    const paint = (update: PaintUpdate, rows: [string, string | null][]) => {
      const overrides = new Map(rows.map(([id, parent]) => [id, parent === null ? null : nodeOf(id, parent)]));
      const { put, drop } = overlay.next(update, overrides, painted);
      for (const id of drop) painted.delete(id);
      for (const node of put) {
        ok(node.parent === "page" || painted.has(node.parent));
        painted.set(node.id, node);
      }
      for (const { parent } of painted.values()) ok(parent === "page" || painted.has(parent));
    };
    paint({ reset: true, page: "page", put: host, drop: [] }, []);
    for (const rows of [...rounds, []]) paint({ page: "page", put: [], drop: [] }, rows);
    deepEqual(new Set(painted.values()), new Set(host));
  });
  return fc.assert(property, SEEDED);
});

test("a style that is picked offline wins over the layer's own values", () => {
  const css = withDeclarations("color:red;font-size:9px", fieldCss("textStyle.style", "var(--text-style-Body)") ?? {});
  equal(css.match(/font-size:[^;]*/g)?.at(-1), "font-size:var(--text-style-Body--font-size)");
  ok(css.includes("color:red"));
});

test("undo takes back a whole step, and redo brings it back until the next edit", () => {
  const [first, second, third] = [editOf("a"), editOf("b", "drag"), editOf("b", "drag")];
  const [undo, redo] = [() => editOf("undo"), () => editOf("redo")];
  deepEqual(playSteps([first, second, third, undo()]), { standing: [first], unknown: [] });
  deepEqual(playSteps([first, second, third, undo(), undo(), redo(), redo()]).standing, [first, second, third]);
  deepEqual(playSteps([first, undo(), second, redo()]).standing, [second]);
});

test("an undo of a saved step is not known, unless it is redone", () => {
  const undo = editOf("undo");
  equal(playSteps([undo]).unknown[0], undo);
  deepEqual(playSteps([undo, editOf("redo")]).unknown, []);
});

test("a declaration replaces a plain one, and leaves addresses and important ones alone", () => {
  equal(withDeclarations("top:0;left:1px;margin-left:2px", { left: "3px" }), "top:0;margin-left:2px;left:3px");
  const kept = "background:url(data:a;base64,b);margin:0!important";
  equal(withDeclarations(kept, { background: "red", margin: "1px" }), `${kept};background:red;margin:1px`);
});
