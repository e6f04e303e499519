// The script of a page to print. It breaks frames into pages, and numbers the pages of the whole PDF.
import { type Job, type Outcome, Report } from "./report";
import { writeNumbers } from "./running";

/** Each child of the body is one frame. A frame with no job is one page, as it is. */
function paginate(jobs: (Job | null)[]): (Outcome | null)[] {
  const sections = [...document.body.children] as HTMLElement[];
  // A frame is measured only once those before it have their final height.
  const reports: (Report | null)[] = [];
  const outcomes = jobs.map((job, index) => {
    reports[index] = job && new Report(sections[index] as HTMLElement, job);
    return reports[index]?.layOut() ?? null;
  });
  if (outcomes.some((outcome) => outcome?.problem)) return outcomes;
  const counts = outcomes.map((outcome) => outcome?.pages ?? 1);
  const total = counts.reduce((sum, count) => sum + count, 0);
  let first = 1;
  for (const [index, section] of sections.entries()) {
    const report = reports[index];
    if (report) report.finish(first, total);
    else writeNumbers(section, first, total);
    first += counts[index] as number;
  }
  // What is inert stays out of the tags and the outline.
  for (const layer of document.querySelectorAll("[data-running]")) layer.toggleAttribute("inert", true);
  return outcomes;
}

/** The words of each heading. The browser's own outline drops the space where a heading wraps. */
function headings(): string[] {
  const found = document.querySelectorAll<HTMLElement>('h1, h2, h3, h4, h5, h6, [role="heading"]');
  return [...found].map(({ innerText = "" }) => innerText.trim().replace(/\s+/g, " "));
}

Object.assign(globalThis, { centinaPrint: { paginate, headings } });
