uniform vec3 hit_flash_color;

// `color` is premultiplied by `alpha`. A mix can reach white from any colour; a multiply could not.
vec3 hit_flash(vec3 color, float alpha, float amount) {
    return mix(color, hit_flash_color * alpha, amount);
}
