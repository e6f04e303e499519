/**
 * The text that the bookmarklet writes. `centina_lab/features/running_apps/bookmarklet/format.py` reads it.
 *
 * It has four lines: the heading, `Extras` and the snapshot as JSON, and the ending.
 */

export const HEADING = "Centina page copy, version";
export const ENDING = "End of the Centina page copy.";
export const VERSION = 1;
export const SUFFIX = ".centina-page";

/** What lets the host finish a snapshot without the page. */
export interface Extras {
  /** The addresses that the page could not read. */
  files: string[];
  sheets: string[];
  /** The font families that the page shows. */
  families: string[];
  /** The custom elements that seem empty, and so may have a closed shadow root. */
  sealed: string[];
  /** What a Vite dev server has served, and those of its texts that give lines, by address. */
  scripts: string[];
  texts: Record<string, string>;
}

/** Whether a text is a copy, or what is left of one. */
export const isCopy = (text: string): boolean =>
  text.trimStart().startsWith(HEADING) || text.trimEnd().endsWith(ENDING);
