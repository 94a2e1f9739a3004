// The rules for the JavaScript that exports carry. build-aux/lint runs them.
import js from "../_build-npm/node_modules/@eslint/js/src/index.js";

export default [
  js.configs.recommended,
  // The type checker knows the browser's names.
  { rules: { "no-undef": "off", "eqeqeq": "error", "prefer-const": "error", "max-len": ["error", 140] } },
];
