import colors from "tailwindcss-v3/colors.js";
import defaultTheme from "tailwindcss-v3/defaultTheme.js";
import resolveConfig from "tailwindcss-v3/resolveConfig.js";
import type { Tailwind3Theme } from "../../../generated/queries";
import { ConfigReader } from "./config";
import { isBag, own } from "./data";

/** The scales that name values, with the namespace that each has in version 4. */
const SCALES = {
  spacing: "spacing",
  borderRadius: "radius",
  fontWeight: "font-weight",
  fontFamily: "font",
  lineHeight: "leading",
  letterSpacing: "tracking",
  boxShadow: "shadow",
  screens: "breakpoint",
  blur: "blur",
};

function flattened(name: string, value: unknown): [string, string][] {
  if (typeof value === "string" || typeof value === "number") return [[name, `${value}`]];
  if (Array.isArray(value))
    return [
      [
        name,
        value
          .flat()
          .filter((each) => typeof each === "string")
          .join(", "),
      ],
    ];
  return Object.entries(isBag(value) ? value : {}).flatMap(([key, inner]) => flattened(`${name}-${key}`, inner));
}

function paletteOf(theme: unknown): Map<string, string> {
  const entries = flattened("--color", own(theme, "colors"));
  return new Map(entries.map(([name, value]) => [name.replace("-DEFAULT", ""), value.replace("<alpha-value>", "1")]));
}

/** The theme that a config of Tailwind 3 comes to, as variables of version 4. */
export function themeFor(script: string): Tailwind3Theme {
  const reader = new ConfigReader({ colors, defaultTheme, plugins: {} });
  reader.add(script);
  const { config } = reader;
  const { theme } = resolveConfig({ ...config, plugins: [], content: [] });
  const [palette, usual] = [paletteOf(theme), paletteOf(resolveConfig({ content: [] }).theme)];
  const isExtended = [...usual.keys()].every((name) => palette.has(name));
  const entries: [string, string][] = isExtended
    ? [...palette].filter(([name, value]) => usual.get(name) !== value)
    : [["--color-*", "initial"], ...palette];
  for (const [scale, namespace] of Object.entries(SCALES))
    entries.push(...flattened(`--${namespace}`, own(theme, scale)));
  entries.push(
    ...flattened("--container", own(theme, "maxWidth")).filter(([name]) => /-\d?(xs|sm|md|lg|xl)$/.test(name)),
  );
  for (const [key, value] of Object.entries(own(theme, "fontSize") ?? {})) {
    const [size, more] = [value].flat();
    entries.push(...flattened(`--text-${key}`, size));
    entries.push(...flattened(`--text-${key}--line-height`, isBag(more) ? own(more, "lineHeight") : more));
  }
  return { theme: Object.fromEntries(entries), prefix: typeof config.prefix === "string" ? config.prefix : "" };
}
