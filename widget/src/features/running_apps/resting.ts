// Runs in a captured page before its own scripts. It brings the page to rest, and tells Python what it shows.

/** What centina_lab/features/running_apps/settling.py reads. */
interface Look {
  elements: number;
  /** A hash of the words. */
  words: number;
  /** Whether the page shows nothing yet, or says that it is loading. */
  isLoading: boolean;
  /** Whether the markup is still being parsed, or a dashboard says that its Python is still at work. */
  isComputing: boolean;
  /** Whether a short timer is still to fire. An app with mock data often waits so. */
  hasTimers: boolean;
  /** The rects of what moves without any change to the DOM, as left, top, right and bottom. */
  pictures: number[][];
}

const SHORTEST_TIMER_MS = 100;
const LONGEST_TIMER_MS = 1500;
const MAX_LOADING_LETTERS = 200;
/** An app that has yet to start has its root, and perhaps a spinner. */
const MAX_EMPTY_BOXES = 10;
/** How Streamlit, Dash and Shiny mark that. Their servers answer over a link that is quiet meanwhile. */
const COMPUTING = `[data-test-script-state]:not([data-test-script-state=notRunning], [data-test-script-state=compilationError]),
  [data-dash-is-loading=true], html.shiny-busy`;
const PICTURES = new Set(["canvas", "img", "video", "iframe", "embed", "object"]);
const NOT_SHOWN = new Set(["script", "style", "noscript", "title", "template"]);

const dueTimes = new Map<unknown, number>();
const now = performance.now.bind(performance);

globalThis.setTimeout = new Proxy(setTimeout, {
  apply(start, self, args) {
    const id = Reflect.apply(start, self, args);
    if (args[1] >= SHORTEST_TIMER_MS && args[1] <= LONGEST_TIMER_MS) dueTimes.set(id, now() + Number(args[1]));
    return id;
  },
});
globalThis.clearTimeout = new Proxy(clearTimeout, {
  apply(clear, self, args) {
    dueTimes.delete(args[0]);
    return Reflect.apply(clear, self, args);
  },
});

/** Ends each animation, or holds it at its start if it has no end. One that follows scrolling is left alone. */
function stopAnimations(root: Document | ShadowRoot) {
  for (const animation of root.getAnimations()) {
    if (animation.playState !== "running" || typeof animation.timeline?.currentTime !== "number") continue;
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) {
      animation.finish();
    } else {
      animation.pause();
      animation.currentTime = 0;
    }
  }
}

function stopElement(element: Element) {
  if (element.localName === "video") (element as HTMLVideoElement).pause?.();
  if (element.localName === "svg") (element as SVGSVGElement).pauseAnimations?.();
  // The whole page is taken, and not only what is near the window.
  if (element.getAttribute("loading") === "lazy") element.removeAttribute("loading");
}

function look(): Look {
  const seen: Look = { elements: 0, words: 0, isLoading: false, isComputing: false, hasTimers: false, pictures: [] };
  const roots: (Document | ShadowRoot)[] = [document];
  let start = "";
  let hasDrawing = false;

  const readText = (node: Text) => {
    if (NOT_SHOWN.has(node.parentElement?.localName ?? "")) return;
    const text = node.data;
    for (let at = 0; at < text.length; at++) seen.words = (Math.imul(seen.words, 31) + text.charCodeAt(at)) | 0;
    if (start.length < MAX_LOADING_LETTERS) start += text.trim() && ` ${text.trim()}`;
  };
  const readElement = (element: Element) => {
    seen.elements++;
    stopElement(element);
    const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
    if (inner) roots.push(inner);
    if (element.getAttribute("aria-busy") === "true" && element.checkVisibility()) seen.isLoading = true;
    if (PICTURES.has(element.localName) && element.ownerDocument === document) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      seen.pictures.push([left, top, right, bottom]);
    }
    hasDrawing ||= PICTURES.has(element.localName) || element.localName === "svg";
  };

  for (const root of roots) {
    stopAnimations(root);
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.nodeType === Node.TEXT_NODE) readText(node as Text);
      else readElement(node as Element);
    }
  }
  const boxes = document.querySelectorAll("body :not(script, noscript)").length;
  const isEmpty = !start && !hasDrawing && boxes <= MAX_EMPTY_BOXES && document.scripts.length > 0;
  const saysLoading = start.length < MAX_LOADING_LETTERS && /\bloading\b[\w ]{0,20}(…|\.\.\.|$)/i.test(start);
  seen.isLoading ||= isEmpty || saysLoading;
  seen.isComputing = document.readyState === "loading" || !!document.querySelector(COMPUTING);
  for (const [id, due] of dueTimes) if (due < now()) dueTimes.delete(id);
  seen.hasTimers = dueTimes.size > 0;
  return seen;
}

Object.defineProperty(globalThis, Symbol.for("centina.look"), { value: look });

export {};
