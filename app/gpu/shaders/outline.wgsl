// A picture's cover, grown by a disc. A pixel of cover c is taken to be solid for c of its width.
// include pass

struct Settings {
    width: f32,
    reach: i32,
}

const RUN = 8;
const FAR = 1e3;

// The most solid of each four pixels stands for them, so that thin lines stay solid.
@fragment
fn shrunk(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = 2 * pixel_of(position);
    let upper = max(first_at(corner), first_at(corner + vec2i(1, 0)));
    return vec4f(cover_of(max(upper, max(first_at(corner + vec2i(0, 1)), first_at(corner + 1)))));
}

// The distance to the nearest pixel with any cover, going one way in a column, and that cover.
fn seed_towards(pixel: vec2i, way: i32) -> vec2f {
    for (var gap = 0; gap <= settings.reach; gap++) {
        let cover = cover_of(first_at(pixel + vec2i(0, gap * way)));
        if cover >= 1e-3 {
            return vec2f(f32(gap), cover);
        }
    }
    return vec2f(FAR, 0.0);
}

// A pixel's seed, its own cover, and the largest cover in the run that it begins.
@fragment
fn measured(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    let above = seed_towards(pixel, -1);
    let below = seed_towards(pixel, 1);
    var largest = vec4f(0.0);
    for (var x = 0; x < RUN; x++) {
        largest = max(largest, first_at(pixel + vec2i(x, 0)));
    }
    return vec4f(select(above, below, below.x - below.y < above.x - above.y), cover_of(first_at(pixel)), cover_of(largest));
}

// The largest cover in the disc around a pixel. The search ends once it has found enough.
fn most_solid(pixel: vec2i, enough: f32) -> f32 {
    let radius = settings.width + 1.0;
    var found = 0.0;
    for (var row = 0; row <= 2 * settings.reach && found < enough; row++) {
        let y = select(row / 2, -(row + 1) / 2, row % 2 == 1);
        let half = i32(sqrt(max(radius * radius - f32(y * y), 0.0)) + 1e-4);
        let runs = 2 * half + 1 >= RUN;
        let last = select(half, half + 1 - RUN, runs);
        let step = select(1, RUN, runs);
        for (var x = -half; x < last + step; x += step) {
            let there = first_at(pixel + vec2i(min(x, last), y));
            found = max(found, select(there.z, there.w, runs));
        }
    }
    return found;
}

@fragment
fn grown(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    var best = 0.0;
    for (var x = -settings.reach; x <= settings.reach; x++) {
        let seed = first_at(pixel + vec2i(x, 0));
        best = max(best, seed.y + settings.width - length(vec2f(f32(x), seed.x)));
    }
    return vec4f(min(best, most_solid(pixel, min(best, 1.0))));
}
