import { createElement } from "react";

const t = ({ children }) => createElement("div", { className: "badge-words" }, children);
const n = ({ children }) => createElement("div", { className: "badge" }, createElement(t, null, children));

export { n as Badge };
