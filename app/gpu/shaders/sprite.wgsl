// One picture of a batch, as `SPRITE` in batches.py. A mesh uses only its `uv` and `key`.
struct Sprite {
    axes: vec4f,  // In pixels: its whole width to the right, then its whole height downwards.
    color: vec4f,
    uv: vec4f,
    centre: vec2f,
    key: u32,  // Its level's place in `levels`.
}

// The widths in pixels of the strips between a sprite's two pairs of edges.
fn extents_of(axes: vec4f) -> vec2f {
    return abs(axes.x * axes.w - axes.y * axes.z) / vec2f(length(axes.zw), length(axes.xy));
}
