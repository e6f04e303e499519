import { register } from "../../editor/tables";
import { FromNotebook, isOpen } from "./FromNotebook";
import styles from "./notebook_tools.css";

register({
  styles,
  actions: [
    {
      id: "from-notebook",
      label: "Insert from the notebook…",
      category: "File",
      keywords: ["data", "function", "kernel", "chart", "table"],
      run(editor) {
        isOpen(editor).value = true;
      },
    },
  ],
  panels: [{ id: "from-notebook", place: "dialog", View: FromNotebook }],
});
