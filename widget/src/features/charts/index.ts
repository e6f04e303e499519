import { register } from "../../editor/tables";
import { ChartSection, isOneChart } from "./ChartSection";
import { FormulaSection, insertFormula, isOneFormula, openFormula } from "./formulas";

register({
  actions: [insertFormula],
  inspectorSections: [
    { id: "chart", before: "position", View: ChartSection, shows: isOneChart },
    { id: "formula", before: "position", View: FormulaSection, shows: isOneFormula },
  ],
  openNode: openFormula,
});
