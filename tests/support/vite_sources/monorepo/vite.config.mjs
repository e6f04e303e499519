import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";

export default { root: "apps/inbox", plugins: [react(), tailwind()] };
