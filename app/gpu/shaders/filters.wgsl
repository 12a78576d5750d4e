// The passes of a blur, for the styles and for bloom.
// include pass

const COLOR = 0;
const ALPHA = 1;
const COVER = 2;

struct Settings {
    tint: vec4f,
    start: vec2i,
    step: vec2i,
    taps: i32,
    form: i32,  // What is read of the source.
    threshold: f32,
}

fn source_at(pixel: vec2i) -> vec4f {
    let color = first_at(pixel);
    if settings.form == COLOR {
        return color;
    }
    return vec4f(select(cover_of(color), color.a, settings.form == ALPHA));
}

// A weighted sum along a line, tinted and added to `second`. The table has the weights.
@fragment
fn along(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    var total = vec4f(0.0);
    for (var tap = 0; tap < settings.taps; tap++) {
        total += table[tap / 4][tap % 4] * source_at(pixel + settings.start + tap * settings.step);
    }
    return total * settings.tint + second_at(pixel);
}

@fragment
fn halved(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = 2 * pixel_of(position) - 1;
    let weights = vec4f(0.125, 0.375, 0.375, 0.125);
    var total = vec4f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        total += weights[tap % 4] * weights[tap / 4] * source_at(corner + vec2i(tap % 4, tap / 4));
    }
    return total;
}

@fragment
fn doubled(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    let corner = (pixel - 1) >> vec2u(1u);
    let share = 0.75 - 0.5 * vec2f(pixel & vec2i(1));
    let upper = mix(first_at(corner), first_at(corner + vec2i(1, 0)), share.x);
    return mix(upper, mix(first_at(corner + vec2i(0, 1)), first_at(corner + 1), share.x), share.y);
}

// The mean, over a square of `taps` pixels a side, of the light that is above the threshold, in its own hue.
@fragment
fn excess(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = settings.taps;
    let corner = pixel_of(position) * side;
    var total = vec3f(0.0);
    for (var tap = 0; tap < side * side; tap++) {
        let color = first_at(corner + vec2i(tap % side, tap / side)).rgb;
        let brightest = cover_of(vec4f(color, 1e-6));
        total += color * (max(brightest - settings.threshold, 0.0) / brightest);
    }
    return vec4f(total / f32(side * side), 0.0);
}
