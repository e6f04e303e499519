import { UNPLAYED_KEYFRAMES } from "../generated/markup";
import { Fonts } from "./fonts";
import { type Resources, withUrls } from "./resources";

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src blob: data:; media-src blob: data:; font-src data:";

// The body is far taller than any view, so that what sticks to the bottom does not follow the view's edge.
const BLANK = `<!doctype html><html><head>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<style>
html { overflow: hidden; -webkit-text-size-adjust: none; text-size-adjust: none }
body { margin: 0; height: 1000000px; overflow: hidden; position: relative }
body > div { position: absolute; left: 0; top: 0; transform-origin: 0 0 }
body > div > div { pointer-events: none }
body > div > div * { pointer-events: auto !important }
[data-fitting], [data-fitting] * { transition: none !important }
body.textless * { -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }
body.textless text { fill: transparent !important }
</style></head><body><div></div></body></html>`;

/** The document inside the frame: its world, its style sheets and its fonts. */
export class Surface {
  readonly world: HTMLElement;
  readonly fonts: Fonts;
  private readonly shared: HTMLStyleElement;
  private readonly theme: HTMLStyleElement;
  private readonly classes: HTMLStyleElement[] = [];
  /** The browser no longer lists these, but still gives them the timing of their style. */
  private readonly cancelled = new Set<Animation>();

  constructor(
    readonly document: Document,
    pluginStyles: string,
    private readonly resources: Resources,
    private readonly changed: () => void,
  ) {
    // Written, not loaded, so that the frame can be painted and measured at once.
    document.open();
    document.write(BLANK);
    document.close();
    this.world = document.body.firstElementChild as HTMLElement;
    this.newStyle().textContent = pluginStyles;
    this.shared = this.newStyle();
    this.theme = this.newStyle();
    this.fonts = new Fonts(document, resources, changed);
  }

  setSheet(css: string): void {
    this.shared.textContent = css;
  }

  setTheme(css: string): void {
    this.theme.textContent = css;
  }

  addRules(rules: string[]): void {
    const hasUrl = (css: string) => /url\(/i.test(css);
    for (const css of [rules.filter((each) => !hasUrl(each)).join(""), ...rules.filter(hasUrl)]) {
      const style = this.newStyle();
      const write = () => {
        style.textContent = withUrls(css, (url) =>
          this.resources.resolve(url, style, () => {
            write();
            this.changed();
          }),
        );
      };
      write();
      this.classes.push(style);
    }
  }

  clear(): void {
    this.world.replaceChildren();
    for (const style of this.classes.splice(0)) style.remove();
  }

  /** A canvas shows things at rest: what ends is taken to its end, and exits and what never ends are left out. */
  rest(except: readonly Animation[] = []): void {
    const cancelled = [...this.cancelled].filter(({ effect }) => (effect as KeyframeEffect).target?.isConnected);
    this.cancelled.clear();
    for (const animation of new Set([...this.document.getAnimations(), ...cancelled])) {
      if (except.includes(animation)) continue;
      const name = (animation as CSSAnimation).animationName;
      const isExit = UNPLAYED_KEYFRAMES.some((prefix) => name?.startsWith(prefix));
      if (isExit) animation.cancel();
      else if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
      else {
        animation.cancel();
        this.cancelled.add(animation);
      }
    }
  }

  private newStyle(): HTMLStyleElement {
    return this.document.head.appendChild(this.document.createElement("style"));
  }
}
