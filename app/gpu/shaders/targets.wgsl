// Passes over a whole picture: mixing, compositing and reading out.
// include pass
// include blend

struct Settings {
    base: f32,
    gain: f32,
    opacity: f32,
    blend_mode: i32,
    straight: i32,
    bgra: i32,
}

// For blend states that rewrite the target from itself.
@fragment
fn ones() -> @location(0) vec4f {
    return vec4f(1.0);
}

@fragment
fn copied(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return first_at(pixel_of(position));
}

// A group keeps a share of what it drew over the picture before it: base + gain × its mask's alpha.
fn kept_share(pixel: vec2i) -> f32 {
    return settings.base + settings.gain * second_at(pixel).a;
}

@fragment
fn share(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(kept_share(pixel_of(position)));
}

@fragment
fn rest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    return first_at(pixel) * (1.0 - kept_share(pixel));
}

@fragment
fn composite(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return for_blend(first_at(pixel_of(position)) * settings.opacity, settings.blend_mode);
}

// `first` has the bent colours, and `second` has their alpha in its red.
@fragment
fn bent(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    return vec4f(first_at(pixel).rgb, second_at(pixel).r);
}

@fragment
fn bytes(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var color = saturate(first_at(pixel_of(position)));
    if settings.bgra != 0 {
        color = color.bgra;
    }
    if settings.straight != 0 {
        let alpha = cover_of(color);
        color = vec4f(select(color.rgb / alpha, vec3f(0.0), alpha < 0.5 / 255.0), alpha);
    }
    return as_bytes(color);
}
