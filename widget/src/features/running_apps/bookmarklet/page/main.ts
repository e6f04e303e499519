/** The bookmarklet. It runs in the person's own browser, and knows no server. */

import { TooLarge } from "../../snapshot/serialise";
import { Bar, type Choice } from "./bar";
import { copyOf } from "./copying";
import { download, MAX_CLIPBOARD_BYTES, toClipboard } from "./handing";
import { Picker } from "./picker";

const CLOSE = "centina-close-bar";
const PRESSES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick"] as const;
const REFRESH_MS = 200;

// A second click on the bookmark starts afresh.
dispatchEvent(new Event(CLOSE));

const bar = new Bar();
const listening = new AbortController();
const timer = setInterval(refresh, REFRESH_MS);
let picker: Picker | undefined;
/** The press that is under way is kept from the page, up to its click. */
let ownsPress = false;

const closing: Choice = { label: "Close", run: close };
const picking: Choice = { label: "Pick an element", key: "E", run: pick };
const usual: Choice[] = [{ label: "Copy page", key: "C", run: () => copy() }, picking];

function close(): void {
  listening.abort();
  clearInterval(timer);
  bar.host.remove();
}

function refresh(): void {
  bar.raise();
  bar.mark(picker?.element, picker?.frames ?? []);
}

function show(text: string, choices: Choice[]): void {
  picker = undefined;
  if (listening.signal.aborted) return;
  refresh();
  bar.show(text, [...choices, closing]);
  if (choices.length) bar.offerFocus();
}

const start = () => show("Centina", usual);

function pick(): void {
  bar.show("", [{ label: "Cancel", run: start }]);
  picker = new Picker(bar.host);
  showPicked(picker);
}

function showPicked({ label }: Picker): void {
  bar.say(`${label} · Click or Enter copies it · ↑ parent · ↓ child`);
  refresh();
}

async function copy(element?: Element): Promise<void> {
  const made = bar.without(() => copyOf(element));
  show("Copying…", []);
  await hand(made, element ? "the element" : "the page");
}

async function hand(made: Promise<Blob>, what: string): Promise<void> {
  try {
    const [isCopied, blob] = await Promise.all([toClipboard(made), made]);
    const save = () => {
      download(blob);
      show("Drop the downloaded file on the canvas.", [...usual, saving]);
    };
    const saving: Choice = { label: "Download", key: "D", run: save };
    const again: Choice = { label: "Copy", key: "C", run: () => hand(made, what) };
    if (isCopied) show(`Copied ${what}. Paste it on the canvas.`, [...usual, saving]);
    else if (blob.size > MAX_CLIPBOARD_BYTES) show("That is too large for the clipboard.", [saving, picking]);
    else show("The browser refused the clipboard. Try once more, or take a file.", [again, saving]);
  } catch (error) {
    const isLarge = error instanceof TooLarge;
    show(isLarge ? "That is too large to copy. Pick a part of it." : `That could not be copied: ${error}`, usual);
  }
}

function keepFromPage(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The page hears no press on the bar and none that picks, so its open menu stays open and its links stay still. */
function onPress(event: MouseEvent): void {
  const isOnHost = event.composedPath().includes(bar.host);
  if (event.type === "pointerdown") ownsPress = isOnHost || !!picker;
  const isByKey = event.type === "click" && !event.detail;
  if (isByKey ? !isOnHost : !ownsPress) return;
  keepFromPage(event);
  if (isByKey) bar.focusedChoice()?.run();
  // A disabled control gets no click.
  if (event.type !== "pointerup" || event.button) return;
  if (bar.isUnder(event)) bar.choiceAt(event)?.run();
  else if (picker) {
    picker.point(event);
    void copy(picker.element);
  }
}

function onKey(event: KeyboardEvent): void {
  const { key, code, altKey, shiftKey } = event;
  const choice = altKey && shiftKey && bar.choices.find((each) => code === `Key${each.key}`);
  if (choice) choice.run();
  else if (key === "Escape") (picker ? start : close)();
  else if (picker && key === "Enter" && !bar.focusedChoice()) void copy(picker.element);
  else if (picker && key.startsWith("Arrow")) {
    picker.step(key);
    showPicked(picker);
  } else return;
  keepFromPage(event);
}

function onMove(event: MouseEvent): void {
  if (!picker || bar.isUnder(event)) return;
  const before = picker.element;
  picker.point(event);
  if (picker.element !== before) showPicked(picker);
}

const options = { capture: true, signal: listening.signal };
for (const type of PRESSES) addEventListener(type, onPress, options);
addEventListener("keydown", onKey, options);
addEventListener("pointermove", onMove, options);
addEventListener("scroll", refresh, options);
addEventListener(CLOSE, close, options);
start();
