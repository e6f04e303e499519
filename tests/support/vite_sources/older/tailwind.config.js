export default {
  content: ["./src/**/*.jsx"],
  theme: {
    extend: {
      colors: { brand: "#7c3aed", mint: "#34d399" },
      borderRadius: { card: "14px" },
      screens: { wide: "1120px" },
    },
  },
};
