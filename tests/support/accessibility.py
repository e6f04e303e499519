"""Runs axe-core on parts of the editor, and finds controls that the Tab key misses."""

from repository import WIDGET

_AXE = WIDGET / "node_modules/axe-core/axe.min.js"
# Parts with the same controls are checked once, and the second theme only for contrast, since axe-core is slow.
# The design itself, in its frame, is the user's.
_AUDIT = """async (parts) => {
  const controls = "button, input, select, textarea, [role], [tabindex], h2, h3, p, img";
  const describe = (each) => each.localName + each.className + each.role + (each.ariaLabel ?? "");
  const seen = (window.audited ??= new Set());
  const fresh = parts.filter((part) => {
    const key = [...new Set([part, ...part.querySelectorAll(controls)].map(describe))].join();
    return !seen.has(key) && seen.add(key);
  });
  if (!fresh.length) return [];
  const findings = [];
  const shell = parts[0].closest(".shell");
  const shown = shell.dataset.theme;
  for (const [theme, rules] of [["light", {}], ["dark", { runOnly: ["color-contrast"] }]]) {
    shell.dataset.theme = theme;
    for (const each of shell.getAnimations({ subtree: true })) if (each instanceof CSSTransition) each.finish();
    const { violations } = await axe.run(fresh, { iframes: false, resultTypes: ["violations"], ...rules });
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      for (const { html, failureSummary } of nodes) findings.push(`${theme} ${id}: ${html} ${failureSummary}`);
    }
  }
  shell.dataset.theme = shown;

  // Menus and lists have one tab stop, and the arrow keys move through their items.
  const pressable = "button, a[href], input, select, textarea, summary";
  for (const each of fresh.flatMap((part) => [...part.querySelectorAll("*")])) {
    if (each.closest("[role=menu], [role=tree], [role=listbox], .stage, label")) continue;
    if (!each.getClientRects().length) continue;
    const control = each.closest(pressable) ?? (getComputedStyle(each).cursor === "pointer" && each);
    if (control && control.tabIndex < 0 && !control.closest("[tabindex='0']")) {
      findings.push(`needs a pointer: ${control.outerHTML.slice(0, 200)}`);
    }
  }
  return findings;
}"""


def serious_findings(page, selector=".shell"):
    """What axe-core rates serious or critical in the parts that match, and the controls that only a pointer reaches."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    parts = page.locator(selector)
    parts.first.wait_for()
    return parts.evaluate_all(_AUDIT)


def serious_findings_on_page(page):
    """What axe-core rates serious or critical on a whole page, such as an exported one."""
    page.evaluate(_AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = (each for each in violations if each["impact"] in ("serious", "critical"))
    return [f"{each['id']}: {node['html']} {node['failureSummary']}" for each in serious for node in each["nodes"]]
