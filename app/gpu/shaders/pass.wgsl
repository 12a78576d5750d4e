// A pass works out every pixel of a target from up to two others. Each lies in a box, outside which it is empty.

struct Boxes {
    own: vec4i,
    first: vec4i,
    second: vec4i,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<uniform> boxes: Boxes;
@group(0) @binding(2) var first: texture_2d<f32>;
@group(0) @binding(3) var second: texture_2d<f32>;
@group(0) @binding(4) var<storage, read> table: array<vec4f>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn pixel_of(position: vec4f) -> vec2i {
    return vec2i(position.xy) + boxes.own.xy;
}

fn first_at(pixel: vec2i) -> vec4f {
    if any(pixel < boxes.first.xy) || any(pixel >= boxes.first.zw) {
        return vec4f(0.0);
    }
    return textureLoad(first, pixel - boxes.first.xy, 0);
}

fn second_at(pixel: vec2i) -> vec4f {
    if any(pixel < boxes.second.xy) || any(pixel >= boxes.second.zw) {
        return vec4f(0.0);
    }
    return textureLoad(second, pixel - boxes.second.xy, 0);
}

fn cover_of(color: vec4f) -> f32 {
    return max(max(color.r, color.g), max(color.b, color.a));
}

// Rounds here, since adapters differ in how they round what is written to bytes.
fn as_bytes(color: vec4f) -> vec4f {
    return floor(saturate(color) * 255.0 + 0.5) / 255.0;
}
