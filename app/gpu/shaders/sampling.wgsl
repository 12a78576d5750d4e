// Reading textures. A place in a picture runs from -0.5 to 0.5, right and down.
//
// Texels are words in one buffer, and are filtered here. A batch can then mix any images and levels, and the result
// does not depend on the adapter's filtering.

// A rectangle of a level, ready to read.
struct Window {
    level: vec4u,  // Its first word, its width and its height. One that is absent has no width.
    mapping: vec4f,  // From places to texels: the scale, then the centre.
    limits: vec4f,  // The least and the most that may be read.
}

const WHOLE = vec4f(0.0, 0.0, 1.0, 1.0);
const ROUNDING = 2e-3;

// Only texels wholly inside the rectangle are read, so a flipbook's frames never bleed into each other.
fn window_of(level: vec4u, uv: vec4f, wraps: bool) -> Window {
    let size = vec2f(level.yz);
    let centre = (uv.xy + uv.zw) * 0.5 * size - 0.5;
    var low = clamp(ceil(min(uv.xy, uv.zw) * size - ROUNDING), vec2f(0.0), size - 1.0);
    var high = clamp(floor(max(uv.xy, uv.zw) * size + ROUNDING) - 1.0, vec2f(0.0), size - 1.0);
    let narrow = low > high;
    let middle = clamp(centre, vec2f(0.0), size - 1.0);
    let beyond = select(vec2f(0.0), vec2f(0.5), vec2<bool>(wraps) & (uv.xy == vec2f(0.0)) & (uv.zw == vec2f(1.0)));
    low = select(low, middle, narrow) - beyond;
    high = select(high, middle, narrow) + beyond;
    return Window(level, vec4f((uv.zw - uv.xy) * size, centre), vec4f(low, high));
}

fn texel(level: vec4u, x: i32, y: i32) -> vec4f {
    return unpack4x8unorm(texels[level.x + u32(y) * level.y + u32(x)]);
}

fn sample(window: Window, place: vec2f, nearest: bool) -> vec4f {
    var exact = clamp(place * window.mapping.xy + window.mapping.zw, window.limits.xy, window.limits.zw);
    exact = select(exact, floor(exact + 0.5), nearest);
    let size = vec2i(window.level.yz);
    let corner = vec2i(floor(exact));
    let share = exact - floor(exact);
    let low = select(select(corner, size - 1, corner < vec2i(0)), vec2i(0), corner >= size);
    let high = select(low + 1, vec2i(0), low + 1 >= size);
    let upper = mix(texel(window.level, low.x, low.y), texel(window.level, high.x, low.y), share.x);
    let lower = mix(texel(window.level, low.x, high.y), texel(window.level, high.x, high.y), share.x);
    return mix(upper, lower, share.y);
}

// Red and green from -1 to 1, with 128 exactly 0.
fn sample_vector(window: Window, place: vec2f) -> vec2f {
    return max((sample(window, place, false).xy * 255.0 - 128.0) / 127.0, vec2f(-1.0));
}

// A tiling is its count, then its offset.
fn tiled(place: vec2f, tiling: vec4f, wraps: bool) -> vec2f {
    return select(place, fract((place + 0.5) * tiling.xy + tiling.zw) - 0.5, wraps);
}
