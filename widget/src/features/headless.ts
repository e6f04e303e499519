// The features that the headless browser needs, one line each.
import "../headless/builtins";
import "./assets/headless";
import "./importer/headless";
import "./exporter/headless";
import "./mail_merge/headless";
import "./notes/headless";
import "./diagrams/headless";
import "./lint/headless";
import "./handoff/headless";
import "./locales/headless";
import "./motion/headless";
import "./charts/headless";
import "./comparison/headless";
import "./display_list/headless";
