// The time since the flash limiter last ran. Its textures hold only bytes, so it keeps times as
// whole numbers of ticks. A frame may bring no tick, or several.

uniform float ElapsedSeconds;
uniform float ElapsedFineTicks;
uniform float ElapsedCoarseTicks;
// A number from 0 to 1 that differs in each frame, and is evenly spread over time.
uniform float Dither;
