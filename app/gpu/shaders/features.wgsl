// What a material can do between a picture's texture and the target. app/draw/materials.py has the rules.

// Of one picture, as `EXTRAS` in batches.py.
struct Extras {
    next_uv: vec4f,
    reach: vec2f,
    phase: f32,
    share: f32,
    front: f32,
    normals: u32,  // A key.
}

struct Lamp {
    color: vec4f,
    place: vec4f,  // In pixels, then its radius. With no radius it is the direction towards the lamp.
}

// A pixel of a picture.
struct Spot {
    item: u32,
    pixel: vec2f,
    place: vec2f,
    axes: vec4f,  // The picture's right and down, as unit vectors in pixels.
}

const PLASTIC = 0.04;
const FEATHER = 8.0;

fn tiled_place(place: vec2f) -> vec2f {
    return tiled(place, settings.tiling, settings.wraps != 0);
}

// Two copies slide along a flow map, and one frame of a flipbook fades into the next.
fn moving(spot: Spot) -> vec4f {
    let sprite = sprites[spot.item];
    let own = extras[spot.item];
    let flows = settings.flow_map.y != 0u;
    let tweens = settings.tweens != 0;
    var flow = vec2f(0.0);
    var phase = 0.0;
    if flows {
        flow = sample_vector(window_of(settings.flow_map, WHOLE, false), spot.place) * own.reach * vec2f(-1.0, 1.0);
        phase = own.phase + sample_vector(window_of(settings.jitter, WHOLE, false), spot.place).x * settings.noise / 2.0;
    }
    var total = vec4f(0.0);
    for (var frame = 0; frame <= i32(tweens); frame++) {
        let uv = select(sprite.uv, own.next_uv, frame == 1);
        let window = window_of(levels[sprite.key], uv, settings.wraps != 0);
        let since = select(0.0, own.share - f32(frame), tweens);
        for (var copy = 0; copy <= i32(flows); copy++) {
            var slid = phase + 0.5 * f32(copy);
            slid -= floor(slid + 0.5);
            var place = tiled_place(spot.place - flow * slid);
            if settings.vectors.y != 0u {
                place -= sample_vector(window_of(settings.vectors, uv, false), place) * since * settings.motion / (uv.zw - uv.xy);
            }
            total += sample(window, place, settings.nearest != 0) * (1.0 - 2.0 * abs(slid)) * (1.0 - abs(since));
        }
    }
    return total;
}

fn unit(vector: vec3f) -> vec3f {
    return vector / sqrt(max(dot(vector, vector), 1e-12));
}

// GGX.
fn highlight(normal: vec3f, light: vec3f, facing: f32) -> f32 {
    let width = settings.roughness * settings.roughness;
    let cosine = max(dot(normal, unit(light + vec3f(0.0, 0.0, 1.0))), 0.0);
    let spread = cosine * cosine * (width * width - 1.0) + 1.0;
    let hidden = mix(facing, 1.0, width / 2.0) * mix(max(normal.z, 0.0), 1.0, width / 2.0);
    return facing * (width * width / 4.0) / max(spread * spread * hidden, 1e-12);
}

fn lit(color: vec4f, spot: Spot) -> vec4f {
    var normal = vec3f(0.0, 0.0, 1.0);
    if settings.has_normals != 0 {
        let window = window_of(levels[extras[spot.item].normals], sprites[spot.item].uv, settings.wraps != 0);
        let read = sample(window, tiled_place(spot.place), settings.nearest != 0).xyz * 255.0 - 128.0;
        normal = unit(vec3f(read.x * settings.relief.x * spot.axes.xy - read.y * settings.relief.y * spot.axes.zw, read.z));
    }
    let matte = 1.0 - settings.metallic;
    var total = color.rgb * settings.ambient.rgb;
    for (var index = 0; index < settings.lamps; index++) {
        let lamp = lamps[index];
        var towards = lamp.place.xyz;
        var reach = 1.0;
        if lamp.place.w != 0.0 {
            towards -= vec3f(spot.pixel, 0.0);
            reach = max(1.0 - dot(towards.xy, towards.xy) / (lamp.place.w * lamp.place.w), 0.0);
        }
        let light = unit(towards);
        let cosine = dot(normal, light);
        let facing = max(cosine, 0.0);
        let gloss = select(0.0, highlight(normal, light, facing), settings.specular != 0);
        let own = ((facing - cosine) * settings.transmittance + facing) * matte + gloss * settings.metallic;
        total += (color.rgb * own + gloss * color.a * PLASTIC * matte) * reach * reach * lamp.color.rgb;
    }
    return vec4f(total, color.a);
}

fn dissolved(color: vec4f, spot: Spot) -> vec4f {
    let read = sample(window_of(settings.dissolve_map, WHOLE, false), spot.place, false);
    let ahead = (read.r * 256.0 + read.g) / 257.0 - extras[spot.item].front;
    // The edge is fully lit for its nearer half.
    let glow = saturate((settings.softness + settings.edge - ahead) * 2.0 / settings.edge) * settings.edge_color.a;
    return vec4f(mix(color.rgb, color.a * settings.edge_color.rgb, glow), color.a) * saturate(ahead / settings.softness);
}

fn behind_at(pixel: vec2i) -> vec4f {
    return saturate(textureLoad(behind, min(pixel, vec2i(settings.size) - 1), 0));
}

// The bent colour or its alpha, premultiplied by the share of the pixel that it replaces.
fn refracted(strength: f32, cover: f32, spot: Spot) -> vec4f {
    let wraps = settings.refraction_wraps != 0;
    let window = window_of(settings.refraction_map, WHOLE, wraps);
    let bend = sample_vector(window, tiled(spot.place, settings.refraction_tiling, wraps)) * strength * settings.intensity;
    let exact = clamp(spot.pixel - 0.5 + bend.x * spot.axes.xy - bend.y * spot.axes.zw, vec2f(0.0), settings.size - 1.0);
    let corner = vec2i(exact);
    let along = fract(exact);
    let upper = mix(behind_at(corner), behind_at(corner + vec2i(1, 0)), along.x);
    let seen = mix(upper, mix(behind_at(corner + vec2i(0, 1)), behind_at(corner + 1), along.x), along.y);
    return vec4f(select(seen.rgb, seen.aaa, settings.bends_alpha != 0), 1.0) * min(strength * FEATHER, 1.0) * cover;
}

fn featured(spot: Spot, tint: vec4f, cover: f32) -> vec4f {
    var color = moving(spot) * tint;
    if settings.is_lit != 0 {
        color = lit(color, spot);
    }
    if settings.dissolve_map.y != 0u {
        color = dissolved(color, spot);
    }
    if settings.refraction_map.y != 0u {
        return refracted(color.a, cover, spot);
    }
    return for_blend(color * cover, settings.blend_mode);
}
