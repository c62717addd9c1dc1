import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // tsc already finds undefined names, and it knows the browser's globals from Node's.
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "What comes from a level has to stay text.",
        })),
      ],
    },
  },
];
