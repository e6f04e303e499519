// Tailwind 3's own compiler. It is a script of its own, so that only an import which needs it pays for loading it.
import aspectRatio from "@tailwindcss/aspect-ratio";
import containerQueries from "@tailwindcss/container-queries";
import forms from "@tailwindcss/forms";
import typography from "@tailwindcss/typography";
import postcss from "postcss";
import colors from "tailwindcss-v3/colors.js";
import defaultTheme from "tailwindcss-v3/defaultTheme.js";
import features from "tailwindcss-v3/lib/processTailwindFeatures.js";
import resolveConfig from "tailwindcss-v3/resolveConfig.js";
import type { Tailwind3Sheet, Tailwind3Source } from "../../../generated/queries";
import { ConfigReader } from "./config";
import { isBag, own } from "./data";

export { themeFor } from "./theme";

const PLUGINS = {
  forms,
  typography,
  "aspect-ratio": aspectRatio,
  "container-queries": containerQueries,
  // Tailwind has had this one built in since 3.3.
  "line-clamp": { handler() {} },
};

/** The style sheet for some classes, with the page's own config and directives. */
export async function compileFor(source: Tailwind3Source): Promise<Tailwind3Sheet> {
  const reader = new ConfigReader({ colors, defaultTheme, plugins: PLUGINS });
  const { skipped } = reader.data;
  for (const script of source.scripts) reader.add(script);
  const { config } = reader;

  const plugins = new Set<unknown>();
  for (const plugin of [...source.plugins, ...[config.plugins ?? []].flat()]) {
    const found = typeof plugin === "string" ? own(PLUGINS, plugin.replace("@tailwindcss/", "")) : plugin;
    if (typeof found === "function" || typeof own(found, "handler") === "function") plugins.add(found);
    else skipped.add(`plugins (${JSON.stringify(plugin)})`);
  }

  const resolved = resolveConfig({
    ...config,
    plugins: [...plugins] as [],
    content: { files: [], extract: { html: (line: string) => [line] } },
    // Otherwise every element would get some fifty custom properties that it does not use.
    experimental: { ...(isBag(config.experimental) ? config.experimental : {}), optimizeUniversalDefaults: true },
  });
  const content = [{ content: source.classes.join("\n"), extension: "html" }];
  const expand = features.default((setup) => () => setup.createContext(resolved, content));
  const { css } = await postcss([expand]).process(source.css, { from: undefined, map: false });
  return { css, skipped: [...skipped] };
}
