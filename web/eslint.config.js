import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // tsc checks names, and knows which are the browser's and which are Node's.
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
