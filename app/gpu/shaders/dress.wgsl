// From particles to sprites, as app/sim/display does it on the CPU.
// include curves
// include motion
// include sprite

struct Settings {
    to_x: vec4f,  // From the scene to pixels.
    to_y: vec4f,
    color: vec4f,
    opacity: vec2f,  // The ends of a range, as are the next two.
    brightness: vec2f,
    stretch: vec2f,
    now: vec2f,  // Since the cohort's start, as the sum of two floats.
    fade: vec2i,
    gradient: vec2i,
    size_curve: vec2i,
    width_curve: vec2i,
    height_curve: vec2i,
    width: u32,
    count: u32,
    faces_heading: i32,
    takes_aspect: i32,
    nearest: i32,
    shrink_at: f32,
}

// What never changes in a particle, as `looks_of` in particles/looks.py.
struct Look {
    tint: vec4f,
    size: vec2f,
    pivot: vec2f,
    draws: vec3f,  // For its opacity, its brightness and its stretch.
    image: f32,
    death: vec2f,  // As the sum of two floats, so that it is seen in just the frames in which the CPU shows it.
    unused: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> tables: array<vec4f>;
@group(0) @binding(2) var<storage, read> rows: array<f32>;
@group(0) @binding(3) var<storage, read> motions: array<Motion>;
@group(0) @binding(4) var<storage, read> looks: array<Look>;
@group(0) @binding(5) var<storage, read> image_sizes: array<vec2f>;
@group(0) @binding(6) var<storage, read_write> sprites: array<Sprite>;

const LEVELS = 16u;

fn level_for(texels: f32, pixels: f32) -> u32 {
    var level = 0u;
    while texels >= pixels * settings.shrink_at * f32(1u << level) && f32(1u << level) < texels {
        level++;
    }
    return level;
}

fn in_pixels(vector: vec3f) -> vec2f {
    return vec2f(dot(settings.to_x.xyz, vector), dot(settings.to_y.xyz, vector));
}

fn drawn(range: vec2f, draw: f32) -> f32 {
    return range.x + (range.y - range.x) * draw;
}

fn positive_at(curve: vec2i, life: f32) -> f32 {
    return max(curve_at(curve, life).x, 0.0);
}

@compute @workgroup_size(64)
fn dress_all(@builtin(global_invocation_id) id: vec3u) {
    let i = id.x;
    if i >= settings.count {
        return;
    }
    let look = looks[i];
    let now = settings.now;
    if now.x > look.death.x || (now.x == look.death.x && now.y >= look.death.y) {
        sprites[i] = Sprite();
        return;
    }
    let m = motions[i];
    let life = max(now.x - row(BIRTH, i), 0.0) / max(row(LIFETIME, i), 1e-12);
    let alpha = settings.color.a * drawn(settings.opacity, look.draws.x) * positive_at(settings.fade, life);
    let own = vec4f(settings.color.rgb * drawn(settings.brightness, look.draws.y), min(alpha, 1.0));
    let color = own * saturate(curve_at(settings.gradient, life)) * look.tint;

    let texels = image_sizes[u32(look.image)];
    var size = look.size * positive_at(settings.size_curve, life);
    size *= vec2f(positive_at(settings.width_curve, life), positive_at(settings.height_curve, life));
    size.y *= select(1.0, texels.y / texels.x, settings.takes_aspect != 0);
    size.x += length(m.drawn_velocity) * drawn(settings.stretch, look.draws.z);

    // Sines are accurate only within half a turn.
    let angle = radians(m.rotation - 360.0 * round(m.rotation / 360.0));
    var along = vec2f(cos(angle), sin(angle));
    if settings.faces_heading != 0 && any(m.heading != vec2f(0.0)) {
        let heading = normalize(m.heading);
        along = along.x * heading + along.y * vec2f(-heading.y, heading.x);
    }
    let right = along * size.x;
    let up = vec2f(-along.y, along.x) * size.y;
    let axes = vec4f(in_pixels(vec3f(right, 0.0)), in_pixels(vec3f(-up, 0.0)));
    let centre = in_pixels(vec3f(m.position - right * look.pivot.x - up * look.pivot.y, 1.0));
    let extents = extents_of(axes);
    let level = select(level_for(texels.x, extents.x) * LEVELS + level_for(texels.y, extents.y), 0u, settings.nearest != 0);
    sprites[i] = Sprite(axes, color, vec4f(0.0, 0.0, 1.0, 1.0), centre, u32(look.image) * LEVELS * LEVELS + level);
}
