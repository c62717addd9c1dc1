// What surface/sky.vert hands to surface/sky.frag.

varying vec4 v_ray;     // and a pixel's width in radians
varying vec4 v_drift;   // where the stars, the sun's stripes, the clouds and the skyline have got to
varying vec4 v_amounts; // stars; stripes; clouds; city
varying vec4 v_skyline; // its colour and height
varying vec4 v_haze;    // its colour, and how much of it there is at the horizon
varying vec4 v_cloud;   // its colour, and how quickly the haze thins with height
