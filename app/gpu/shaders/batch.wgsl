// What sprites and meshes are both drawn with.
// include blend
// include sprite
// include sampling
// include features

struct Settings {
    flow_map: vec4u,
    jitter: vec4u,
    vectors: vec4u,
    dissolve_map: vec4u,
    refraction_map: vec4u,
    tiling: vec4f,
    refraction_tiling: vec4f,
    ambient: vec4f,
    edge_color: vec4f,
    size: vec2f,
    motion: vec2f,
    relief: vec2f,
    blend_mode: i32,
    nearest: i32,
    hard_edges: i32,
    wraps: i32,
    is_grid: i32,
    vertices_each: u32,
    tweens: i32,
    noise: f32,
    is_lit: i32,
    has_normals: i32,
    lamps: i32,
    specular: i32,
    roughness: f32,
    metallic: f32,
    transmittance: f32,
    softness: f32,
    edge: f32,
    refraction_wraps: i32,
    intensity: f32,
    bends_alpha: i32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> texels: array<u32>;
@group(0) @binding(2) var<storage, read> levels: array<vec4u>;
@group(0) @binding(3) var<storage, read> sprites: array<Sprite>;
@group(0) @binding(4) var<storage, read> extras: array<Extras>;
@group(0) @binding(5) var<storage, read> lamps: array<Lamp>;
@group(0) @binding(6) var behind: texture_2d<f32>;

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f((pixel / settings.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb, 1.0) * saturate(color.a);
}

// A pixel whose centre is on an edge counts on one side only.
fn hard_cover(place: vec2f) -> f32 {
    return f32(all(place >= vec2f(-0.5)) && all(place < vec2f(0.5)));
}

// The share of a pixel that lies between both pairs of edges, given its distances from the centre lines in pixels.
fn soft_cover(distances: vec2f, extents: vec2f) -> f32 {
    let shares = min(max(0.5 * extents + 0.5 - abs(distances), vec2f(0.0)), min(extents, vec2f(1.0)));
    return shares.x * shares.y;
}

fn plain_color(window: Window, place: vec2f, tint: vec4f, cover: f32) -> vec4f {
    return for_blend(sample(window, place, settings.nearest != 0) * tint * cover, settings.blend_mode);
}
