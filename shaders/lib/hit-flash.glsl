// The flash of colour that shows that an object has been hit.

uniform vec3 hit_flash_color;

// `color` is premultiplied by `alpha`. The flash is mixed in because a mix can reach white from any
// colour, which a multiplication could not.
vec3 hit_flash(vec3 color, float alpha, float amount) {
    return mix(color, hit_flash_color * alpha, amount);
}
