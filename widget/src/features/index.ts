// The editor's features, one line each. Their rows enter the tables in this order, after the editor's own.
import "../editor/builtins";
import "./assets";
import "./importer";
import "./exporter";
import "./starters";
import "./starter_kit";
import "./notes";
import "./diagrams";
import "./libraries";
import "./lookalikes";
import "./lint";
import "./handoff";
import "./storefront";
import "./locales";
import "./responsive";
import "./motion";
import "./chat";
