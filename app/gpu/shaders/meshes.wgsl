// Triangles, with the vertices of app/rendering/vertices.py. Each mesh is an instance.
// include batch

@group(0) @binding(7) var<storage, read> vertices: array<f32>;
@group(0) @binding(8) var<storage, read> corners: array<u32>;

const FIELDS = 9u;

struct Shaded {
    @builtin(position) position: vec4f,
    @location(0) place_and_girth: vec3f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat) level_and_item: vec4u,
    @location(3) @interpolate(flat) mapping: vec4f,
    @location(4) @interpolate(flat) limits: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) item: u32) -> Shaded {
    let at = (item * settings.vertices_each + corners[index]) * FIELDS;
    let window = window_of(levels[sprites[item].key], sprites[item].uv, false);
    return Shaded(
        clip_position(vec2f(vertices[at], vertices[at + 1u])),
        vec3f(vertices[at + 2u], vertices[at + 3u], vertices[at + 4u]),
        vec4f(vertices[at + 5u], vertices[at + 6u], vertices[at + 7u], vertices[at + 8u]),
        vec4u(window.level.xyz, item),
        window.mapping,
        window.limits,
    );
}

struct Placed {
    place: vec2f,
    cover: f32,
    axes: vec4f,
}

fn placed(in: Shaded) -> Placed {
    let given = in.place_and_girth.xy;
    let size = vec2f(1.0, max(in.place_and_girth.z, 1e-6));
    let across = vec2f(dpdx(given.x), dpdy(given.x));
    let down = vec2f(dpdx(given.y), dpdy(given.y));
    let pixels = 1.0 / max(vec2f(length(across), length(down)), vec2f(1e-12));
    let rim = select(soft_cover(given * pixels, size * pixels), hard_cover(given / size), settings.hard_edges != 0);
    return Placed(given / size, select(1.0, rim, settings.is_grid != 0), vec4f(across * pixels.x, down * pixels.y));
}

@fragment
fn plain(in: Shaded) -> @location(0) vec4f {
    let at = placed(in);
    return plain_color(Window(in.level_and_item, in.mapping, in.limits), at.place, premultiplied(in.color), at.cover);
}

@fragment
fn with_features(in: Shaded) -> @location(0) vec4f {
    let at = placed(in);
    return featured(Spot(in.level_and_item.w, in.position.xy, at.place, at.axes), premultiplied(in.color), at.cover);
}
