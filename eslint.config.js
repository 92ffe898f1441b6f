import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores(["target", "**/deviate-out"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["crates/**"], languageOptions: { globals: globals.node } },
]);
