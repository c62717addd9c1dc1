// What the shaders know about a point on a mesh, which may be a vertex or a fragment.
//
// lib/solid-vertex.glsl unpacks one from a vertex's attributes, and lib/solid.glsl gathers one from
// a fragment's varyings. Each yes-or-no field holds 1 or 0.

struct MeshPoint {
    vec3 world;
    vec3 normal;
    // The position relative to the object, by which textures stay fixed to it as it moves.
    vec3 local;

    // The distances to four edges of the face, in units of the widest bevel that fits on it.
    vec4 edge_distances;
    // The width of the band along those edges that shows the fresnel rim, in the same units.
    float bevel_width;
    // How much the face's angle to the camera adds to its rim, from 0 to 1.
    float rim_angle_weight;

    // These are the coordinates of the point's colour in the palette texture.
    float shade_u;
    float palette_v;
    // Whether the colour is emissive, and so is drawn without lighting.
    float is_unlit;

    // These are the same all over one object, and run from 0 to 1.
    float flash_amount;
    float dissolve_threshold;
    // This is 0 for a distant threat, and 1 for one that has reached the ship.
    float nearness;

    // These come from the surface preset, such as stone or chrome. Grain is its detail texture.
    vec3 tint_color;
    float tint_amount;
    float gloss;
    float is_metal;
    float grain_channel;
    float grain_strength;
    float grain_tiles_per_unit;

    // The meaning of these two depends on the mesh's style (`MeshStyle` in Rust):
    //
    //   Style      style_amount        style_flag
    //   Surface    Ambient occlusion   Whether it dissolves behind the ship
    //   TeamWall   Friendliness        Whether it is of the ember team
    //   Blend      Opacity             Whether it is lit
    float style_amount;
    float style_flag;
};
