import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, shortAddress } from "./address";

const pasted = (text: string, html = "") => addressOf({ text, html, files: [] });

test("only a lone address of a page is captured", () => {
  for (const text of ["https://example.com", "localhost:5173/a?b", "127.0.0.1:80", "http://[::1]:3000/#/cart"]) {
    assert.equal(pasted(` ${text}\n`), text);
  }
  for (const text of ["see https://example.com", "example.com", "12:30", "ftp://example.com", "https://a\nhttps://b"]) {
    assert.equal(pasted(text), undefined);
  }
  assert.equal(pasted("https://example.com/a.png", '<img src="https://example.com/a.png">'), undefined);
});

test("a label has no password or query", () => {
  assert.equal(shortAddress("https://ann:secret@example.com/shop/?token=1"), "example.com/shop");
});
