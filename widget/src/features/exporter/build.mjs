import { readFile, writeFile } from "node:fs/promises";
import { compile } from "tailwindcss";
import colors3 from "tailwindcss-v3/colors.js";
import version3 from "tailwindcss-v3/defaultTheme.js";

const TRANSITIONS = ["", "-colors", "-opacity", "-shadow", "-transform"].map((key) => `transition${key}`);

/** The properties that each transition utility names, in both versions. */
async function transitions() {
  const lists = {};
  for (const name of TRANSITIONS) {
    const css = (await compile("@tailwind utilities;")).build([name]);
    lists[css.match(/transition-property: ([^;]+)/)[1]] = name;
    lists[version3.transitionProperty[name.split("-")[1] ?? "DEFAULT"]] = name;
  }
  return lists;
}

/** Writes Tailwind's default theme for centina_lab/features/exporter/code/tailwind/defaults.py. */
export default async ({ outdir }) => {
  const sheet = await readFile("node_modules/tailwindcss/theme.css", "utf8");
  const declarations = [...sheet.split("/* Deprecated */")[0].matchAll(/^ {2}(--[\w-]+):([^;]+);/gm)];
  const theme = Object.fromEntries(declarations.map(([, name, value]) => [name, value.trim()]));
  const palette3 = {};
  for (const name of Object.keys(theme)) {
    const [, hue, shade] = name.match(/^--color-([a-z]+)-(\d+)$/) ?? [];
    if (colors3[hue]?.[shade]) palette3[colors3[hue][shade]] ??= `${hue}-${shade}`;
  }
  const defaults = { theme, palette3, transitions: await transitions() };
  await writeFile(`${outdir}/tailwind-defaults.json`, JSON.stringify(defaults));
};
