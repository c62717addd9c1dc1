// Types for the globals that the tests add to the page.

declare var measurePeak: (() => number) | undefined;
declare var fakePad: {
  index: number;
  mapping: string;
  connected: boolean;
  axes: number[];
  buttons: { pressed: boolean }[];
  vibrationActuator: { playEffect: () => Promise<void> };
  rumbles: number;
};
declare var soundGaps: { buffers: number; gaps: number };
