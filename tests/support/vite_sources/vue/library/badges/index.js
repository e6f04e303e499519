import { h } from "vue";

export const Badge = {
  name: "Badge",
  setup: (_, { slots }) => () => h("div", { class: "badge" }, h("div", { class: "badge-words" }, slots.default())),
};
