// Types for the WebAssembly module and for miniquad's loader, so that tsc can check the page.

/** The exports of the WebAssembly module that the page uses. */
interface GameExports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  main: (argc: number, argv: number) => number;
  frame: () => void;
  key_down: (key: number, modifiers: number, isRepeat: boolean) => void;
  key_up: (key: number, modifiers: number) => void;
  key_press: (codePoint: number) => void;
  mouse_wheel: (left: number, up: number) => void;
  next_tick_of_sound: () => number;
}

// These globals belong to miniquad's gl.js.
declare const importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;

// TypeScript does not have these yet, as only some browsers do.
interface Navigator {
  keyboard?: { getLayoutMap?: () => Promise<Map<string, string>> };
  audioSession?: { type: string };
}
