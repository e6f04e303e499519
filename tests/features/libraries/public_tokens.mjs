// What the formats' own tools make of a file of tokens: node public_tokens.mjs MODULES studio|resolver|validate FILE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, job, file] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(modules, path)));
const src = readFileSync(file, "utf8");

/** The CSS of each token in each theme, by Tokens Studio's transforms. */
async function studio() {
  const { default: StyleDictionary } = await load("style-dictionary/lib/StyleDictionary.js");
  const { register, permutateThemes } = await load("@tokens-studio/sd-transforms/dist/index.js");
  register(StyleDictionary, { "ts/color/modifiers": { format: "hex" } });
  const sets = JSON.parse(src);
  const themes = {};
  for (const [name, used] of Object.entries(permutateThemes(sets.$themes))) {
    const tokens = Object.assign({}, ...used.map((set) => structuredClone(sets[set])));
    const platforms = { css: { transformGroup: "tokens-studio" } };
    const dictionary = new StyleDictionary({ tokens, preprocessors: ["tokens-studio"], platforms, log: { warnings: "disabled" } });
    const { allTokens } = await dictionary.getPlatformTokens("css");
    themes[name] = Object.fromEntries(allTokens.map((token) => [`--${token.path.join("-")}`, String(token.$value)]));
  }
  return themes;
}

async function terrazzo(config) {
  const { parse, defineConfig } = await load("@terrazzo/parser/dist/index.js");
  const filename = pathToFileURL(file);
  return parse([{ filename, src }], { config: defineConfig(config, { cwd: filename }), skipLint: !config.lint });
}

/** The CSS of each token in each permutation of a resolver, by Terrazzo. */
async function resolver() {
  const { transformCSSValue } = await load("@terrazzo/token-tools/dist/css/index.js");
  const parsed = await terrazzo({});
  return parsed.resolver.listPermutations().map((input) => {
    const tokensSet = parsed.resolver.apply(input);
    const css = Object.values(tokensSet).map((token) => {
      const plain = { id: token.id, $type: token.$type, $value: token.$value };
      return [token.id, transformCSSValue(plain, { tokensSet, permutation: input })];
    });
    return { input, css: Object.fromEntries(css) };
  });
}

/** How many tokens Terrazzo finds, with its checks of every type turned on. It throws at the first invalid one. */
async function validate() {
  const { RECOMMENDED_CONFIG } = await load("@terrazzo/parser/dist/lint/plugin-core/index.js");
  const rules = { ...RECOMMENDED_CONFIG, "core/consistent-naming": "off", "core/required-type": "error" };
  return Object.keys((await terrazzo({ lint: { rules } })).tokens).length;
}

const result = await { studio, resolver, validate }[job]();
console.log(`\n${JSON.stringify(result)}`);
