// The parts of Tailwind 3 that come with no types.
declare module "tailwindcss-v3/lib/processTailwindFeatures.js" {
  import type { Result, Root } from "postcss";

  interface Setup {
    createContext(config: object, content: { content: string; extension: string }[]): unknown;
  }
  const exported: { default(setup: (given: Setup) => () => unknown): (root: Root, result: Result) => Promise<void> };
  export default exported;
}
declare module "@tailwindcss/aspect-ratio" {
  const plugin: object;
  export default plugin;
}
