import { IS_WEBKIT } from "./engine";
import { isAsset, type Resources, unescaped, withUrls } from "./resources";

export type Descriptors = Record<string, string | undefined>;

/** WebKit passes over a font that is not installed, and reports no failure. It does try one with an address. */
const FAILING_SOURCE = IS_WEBKIT ? "url(data:font/woff2;base64,AAAA)" : "local(centina-not-loaded)";
const DESCRIPTORS = {
  style: "font-style",
  weight: "font-weight",
  stretch: "font-stretch",
  unicodeRange: "unicode-range",
  featureSettings: "font-feature-settings",
  variationSettings: "font-variation-settings",
  ascentOverride: "ascent-override",
  descentOverride: "descent-override",
  lineGapOverride: "line-gap-override",
  sizeAdjust: "size-adjust",
};

/**
 * Loads a face only once layout asks for it. Each starts with a source that fails, and the failure is the request:
 * the browser has by then matched family, style and characters.
 */
export class Fonts {
  private readonly faces = new Map<string, FontFace>();
  private readonly unasked = new Map<FontFace, () => Promise<void>>();

  constructor(
    private readonly document: Document,
    private readonly resources: Resources,
    private readonly changed: () => void,
  ) {}

  /** Replaces the faces, keeping those that are already there. */
  set(faces: Descriptors[]): void {
    const stale = new Map(this.faces);
    for (const face of faces) {
      const key = JSON.stringify(face);
      if (!this.faces.has(key)) this.add(key, face);
      stale.delete(key);
    }
    for (const [key, face] of stale) {
      this.document.fonts.delete(face);
      this.faces.delete(key);
      this.unasked.delete(face);
    }
  }

  /** Starts to load the faces that layout has asked for. */
  serve(): void {
    for (const [face, load] of this.unasked) {
      if (face.status !== "error") continue;
      this.unasked.delete(face);
      this.resources.track(load());
    }
  }

  /** Resolves when the browser has tried its faces, or has had a moment to. */
  async ready(): Promise<void> {
    const { fonts } = this.document;
    await fonts.ready;
    // WebKit can say "ready" while it loads, and a loop that never left it time to finish would freeze the tab.
    if (fonts.status === "loading") await new Promise((resolve) => setTimeout(resolve, 10));
  }

  private add(key: string, css: Descriptors): void {
    const family = unescaped((css["font-family"] ?? "").replace(/^(["'])(.*)\1$/s, "$2"));
    const descriptors = Object.fromEntries(
      Object.entries(DESCRIPTORS)
        .map(([name, property]) => [name, css[property]])
        .filter(([, value]) => value),
    );
    const urls: string[] = [];
    withUrls(css.src ?? "", (url) => {
      urls.push(url);
      return url;
    });
    const source = [...(css.src?.match(/local\([^()]*\)/gi) ?? []), FAILING_SOURCE].join(",");
    const Face = (this.document.defaultView as typeof window).FontFace;
    const face = new Face(family, source, descriptors);
    face.loaded.then(this.changed, () => this.serve());
    this.faces.set(key, face);
    this.document.fonts.add(face);
    const load = async () => {
      if (this.faces.get(key) !== face) return;
      for (const url of urls) {
        const real = await this.resources
          .load(url)
          .then(async (blob) => new Face(family, await blob.arrayBuffer(), descriptors).load())
          .catch(() => undefined);
        if (!real) continue;
        if (this.faces.get(key) !== face) return;
        this.document.fonts.delete(face);
        this.document.fonts.add(real);
        this.faces.set(key, real);
        return this.changed();
      }
      if (urls.some(isAsset)) this.resources.retryLater(face, load);
    };
    this.unasked.set(face, load);
  }
}
