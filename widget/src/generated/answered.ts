// Written by scripts/generate.py from the queries.py files. Do not edit.
import type { Answers } from "../headless/plugin";
import type { QueryNames } from "./queries";
type Check<Owner extends keyof QueryNames, Module extends { queries: Answers<Owner> }> = Module;
export type Answered = [
  Check<"core", typeof import("../headless/builtins")>,
  Check<"assets", typeof import("../features/assets/headless")>,
  Check<"charts", typeof import("../features/charts/headless")>,
  Check<"comparison", typeof import("../features/comparison/headless")>,
  Check<"diagrams", typeof import("../features/diagrams/headless")>,
  Check<"display_list", typeof import("../features/display_list/headless")>,
  Check<"exporter", typeof import("../features/exporter/headless")>,
  Check<"handoff", typeof import("../features/handoff/headless")>,
  Check<"importer", typeof import("../features/importer/headless")>,
  Check<"lint", typeof import("../features/lint/headless")>,
  Check<"locales", typeof import("../features/locales/headless")>,
  Check<"mail_merge", typeof import("../features/mail_merge/headless")>,
  Check<"motion", typeof import("../features/motion/headless")>,
  Check<"notes", typeof import("../features/notes/headless")>,
];
