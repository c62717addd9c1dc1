// What tests put in the page.

declare var loudness: (() => number) | undefined;
declare var fakePad: {
  index: number;
  connected: boolean;
  axes: number[];
  buttons: { pressed: boolean }[];
  vibrationActuator: { playEffect: () => Promise<void> };
  rumbles: number;
};
