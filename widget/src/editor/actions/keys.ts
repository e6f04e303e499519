import { randomId } from "../../link/transport";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

const KEYS_BY_CODE: Record<string, string> = {
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Slash: "/",
  Equal: "=",
  Minus: "-",
  NumpadAdd: "=",
  NumpadSubtract: "-",
  Space: "Space",
};

const LABELS: Record<string, string> = {
  ...(IS_APPLE ? { Mod: "⌘", Alt: "⌥", Shift: "⇧", Delete: "⌫" } : { Mod: "Ctrl", Delete: "Del" }),
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  "=": "+",
};

export const hasMod = (event: MouseEvent | KeyboardEvent): boolean => (IS_APPLE ? event.metaKey : event.ctrlKey);

/** Whether a press is the main button's. On a Mac, that button with Control opens the menu. */
export const isMainPress = (event: MouseEvent): boolean => event.button === 0 && !(IS_APPLE && event.ctrlKey);

/** The event as an action's `keys` spell it. */
export function chordOf(event: KeyboardEvent): string {
  // Layouts put this sign on different keys.
  if (event.key === "?" && !hasMod(event)) return "?";
  // An accent that waits for its letter is no shortcut, whatever key it is on.
  if (event.key === "Dead" && !hasMod(event) && !event.altKey) return "Dead";
  // No action has Control on a Mac, or the Windows key: those chords are the system's.
  const isSystems = IS_APPLE ? event.ctrlKey : event.metaKey;
  const modifiers = [isSystems && "System", hasMod(event) && "Mod", event.altKey && "Alt", event.shiftKey && "Shift"];
  return [...modifiers.filter(Boolean), keyOf(event)].join("+");
}

/** Latin letters follow the layout. Otherwise the key's place counts, as Shift, Option and other scripts change it. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (key === "+" || key === "-") return key === "+" ? "=" : key;
  return /^(?:Key|Digit)(\w)$/.exec(code)?.[1] ?? KEYS_BY_CODE[code] ?? key;
}

let keyPress = "";

/** The `merge` option for a write that a key makes, so that holding the key down makes one undo step. */
export function undoStepOfKey(event: KeyboardEvent | undefined): string {
  if (!event?.repeat) keyPress = randomId();
  return keyPress;
}

/** One label per key of a chord, for this platform. */
export function keyCaps(chord: string): string[] {
  // A Mac's menus put Command last of the modifiers.
  const ordered = IS_APPLE ? chord.replace(/^Mod\+((?:Alt\+|Shift\+)+)/, "$1Mod+") : chord;
  return ordered.split("+").map((key) => LABELS[key] ?? key);
}

export const chordLabel = (chord: string): string => keyCaps(chord).join(IS_APPLE ? "" : "+");
