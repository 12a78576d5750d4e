// Parallelograms. Each is grown, so that every pixel which it partly covers is shaded.
// include batch

struct Shaded {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) normals: vec4f,
    @location(1) @interpolate(flat) centre_and_extents: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) level_and_item: vec4u,
    @location(4) @interpolate(flat) mapping: vec4f,
    @location(5) @interpolate(flat) limits: vec4f,
}

// Half a pixel of soft edge, and room for the rounding of the corners.
const GROWTH = 0.52;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Shaded {
    // Whole triangles of one draw, since many adapters are slow at instances of so few vertices.
    let item = index / 6u;
    let corner = (0x213210u >> (4u * (index % 6u))) & 3u;
    let sprite = sprites[item];
    let right = sprite.axes.xy;
    let down = sprite.axes.zw;
    let extents = extents_of(sprite.axes);
    var out: Shaded;
    if !(sprite.color.a > 0.0 && all(extents > vec2f(1e-6)) && all(extents < vec2f(1e15))) {
        out.position = vec4f(2.0, 2.0, 0.0, 1.0);
        return out;
    }
    let reach = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (0.5 + GROWTH / extents);
    let window = window_of(levels[sprite.key], sprite.uv, false);
    out.position = clip_position(sprite.centre + reach.x * right + reach.y * down);
    out.normals = vec4f(vec2f(down.y, -down.x) / length(down), vec2f(-right.y, right.x) / length(right));
    out.normals *= sign(right.x * down.y - right.y * down.x);
    out.centre_and_extents = vec4f(sprite.centre, extents);
    out.tint = premultiplied(sprite.color);
    out.level_and_item = vec4u(window.level.xyz, item);
    out.mapping = window.mapping;
    out.limits = window.limits;
    return out;
}

// The pixel's place in the picture, and the share of it that is covered.
fn placed(in: Shaded) -> vec3f {
    let offset = in.position.xy - in.centre_and_extents.xy;
    let distances = vec2f(dot(offset, in.normals.xy), dot(offset, in.normals.zw));
    let place = distances / in.centre_and_extents.zw;
    let soft = soft_cover(distances, in.centre_and_extents.zw);
    return vec3f(place, select(soft, hard_cover(place), settings.hard_edges != 0));
}

@fragment
fn plain(in: Shaded) -> @location(0) vec4f {
    let at = placed(in);
    return plain_color(Window(in.level_and_item, in.mapping, in.limits), at.xy, in.tint, at.z);
}

@fragment
fn with_features(in: Shaded) -> @location(0) vec4f {
    let at = placed(in);
    return featured(Spot(in.level_and_item.w, in.position.xy, at.xy, in.normals), in.tint, at.z);
}
