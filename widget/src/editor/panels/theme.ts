import { useLayoutEffect, useState } from "preact/hooks";

const systemDark = () => matchMedia("(prefers-color-scheme: dark)");

/** How the page names its theme: in Jupyter, in VS Code, in Colab, and in marimo and Voilà. */
const THEME_MARKS = {
  light: `body[data-jp-theme-light=true], body[data-vscode-theme-kind$=light],
    html[theme=light], body:is([data-theme=light], .theme-light)`,
  dark: `body[data-jp-theme-light=false], body[data-vscode-theme-kind],
    html[theme=dark], body:is([data-theme=dark], .theme-dark)`,
};

function currentTheme(): "light" | "dark" {
  const isMarked = (marks: string) => document.body.closest(marks) !== null;
  if (isMarked(THEME_MARKS.light)) return "light";
  return isMarked(THEME_MARKS.dark) || systemDark().matches ? "dark" : "light";
}

/** Follows the notebook's light or dark theme, or else the system's. */
export function useTheme() {
  const [theme, setTheme] = useState(currentTheme);
  useLayoutEffect(() => {
    const follow = () => setTheme(currentTheme());
    const [page, system] = [new MutationObserver(follow), systemDark()];
    for (const element of [document.documentElement, document.body]) page.observe(element, { attributes: true });
    system.addEventListener("change", follow);
    return () => {
      page.disconnect();
      system.removeEventListener("change", follow);
    };
  }, []);
  return theme;
}
