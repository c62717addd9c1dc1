/** What the page calls of the game's exports. */
interface Game extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  main: (count: number, words: number) => number;
  frame: () => void;
  key_press: (letter: number) => void;
  mouse_wheel: (left: number, up: number) => void;
  next_tick_of_sound: () => number;
}

// These belong to miniquad's gl.js.
declare const importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: Game;
