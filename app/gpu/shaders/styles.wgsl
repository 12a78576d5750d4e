// The last pass of each style. app/draw/styles.py has their rules.
// include pass

struct Settings {
    tint: vec4f,
    axes: vec4f,
    to_tile: vec4f,
    origin: vec2f,
    hue: f32,
    saturation: f32,
    brightness: f32,
    contrast: f32,
    level: f32,
    slope: f32,
    by_alpha: i32,
    colors: i32,
}

const LUMA = vec3f(0.2126, 0.7152, 0.0722);
const ONE_LEVEL = 1.0 / 255.0;

@fragment
fn rounded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return as_bytes(first_at(pixel_of(position)));
}

// `second` says how much of the tint there is.
@fragment
fn behind(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    let color = first_at(pixel);
    return as_bytes(color + settings.tint * second_at(pixel).a * (1.0 - color.a));
}

@fragment
fn inner_light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = pixel_of(position);
    let color = first_at(pixel);
    return as_bytes(color + settings.tint * (1.0 - second_at(pixel).a) * cover_of(color));
}

fn hue_turned(color: vec3f, turns: f32) -> vec3f {
    let high = max(max(color.r, color.g), color.b);
    let chroma = high - min(min(color.r, color.g), color.b);
    var rise = vec2f(color.r - color.g, 4.0);
    if color.r >= high {
        rise = vec2f(color.g - color.b, 0.0);
    } else if color.g >= high {
        rise = vec2f(color.b - color.r, 2.0);
    }
    let sixths = rise.x / max(chroma, ONE_LEVEL) + rise.y + 6.0 * turns + vec3f(5.0, 3.0, 1.0);
    let place = sixths - floor(sixths / 6.0) * 6.0;
    return high - chroma * saturate(min(place, 4.0 - place));
}

@fragment
fn adjusted(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = first_at(pixel_of(position));
    let turned = hue_turned(color.rgb, settings.hue);
    let cover = cover_of(color);
    let gain = settings.brightness * settings.contrast;
    let mixed = mix(vec3f(dot(turned, LUMA)), turned, settings.saturation) * gain + cover * (0.5 - 0.5 * settings.contrast);
    // Paint stops at white, and only what was light already may pass its alpha.
    let headroom = max(settings.brightness, 1.0) * max(settings.contrast, 1.0) * max(settings.saturation, 1.0);
    return as_bytes(vec4f(min(mixed, vec3f((cover - color.a) * headroom + color.a)), color.a));
}

@fragment
fn thresholded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = first_at(pixel_of(position));
    let cover = cover_of(color);
    return as_bytes(color * saturate((cover - settings.level) * settings.slope + 0.5) / max(cover, ONE_LEVEL));
}

@fragment
fn gradient_mapped(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = first_at(pixel_of(position));
    let cover = cover_of(color);
    var place = cover;
    if settings.by_alpha == 0 {
        let white = (1.0 - color.a) * (cover - color.a) / max(cover, ONE_LEVEL) + color.a;
        place = min(dot(color.rgb, LUMA) / max(white, ONE_LEVEL), 1.0);
    }
    let mapped = table[i32(place * 255.0 + 0.5)];
    return as_bytes(vec4f(mapped.rgb * cover, color.a) * mapped.a);
}

fn vector_at(texel: vec2i) -> vec2f {
    return second_at((texel + boxes.second.zw) % boxes.second.zw).xy;
}

// `second` is a tile of vectors. `to_tile` and `origin` lead from pixels to shares of it, and `axes` from it to pixels.
@fragment
fn displaced(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let centre = vec2f(pixel_of(position)) + 0.5;
    let in_tile = vec2f(dot(settings.to_tile.xy, centre), dot(settings.to_tile.zw, centre)) + settings.origin;
    let place = fract(in_tile) * vec2f(boxes.second.zw) - 0.5;
    let texel = vec2i(floor(place));
    let along = fract(place);
    let vector = mix(
        mix(vector_at(texel), vector_at(texel + vec2i(1, 0)), along.x),
        mix(vector_at(texel + vec2i(0, 1)), vector_at(texel + 1), along.x),
        along.y,
    );
    let moved = -vec2f(dot(settings.axes.xy, vector), dot(settings.axes.zw, vector));
    let corner = pixel_of(position) + vec2i(floor(moved));
    let share = fract(moved);
    let upper = mix(first_at(corner), first_at(corner + vec2i(1, 0)), share.x);
    return as_bytes(mix(upper, mix(first_at(corner + vec2i(0, 1)), first_at(corner + 1), share.x), share.y));
}

// Pixelation. The table has each cell's first pixel and the one after its last: columns in xy, and rows in zw.

@fragment
fn cell_columns(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = pixel_of(position);
    let span = vec2i(table[at.x].xy);
    var total = vec4f(0.0);
    for (var x = max(span.x, boxes.first.x); x < min(span.y, boxes.first.z); x++) {
        total += first_at(vec2i(x, at.y));
    }
    return total / f32(span.y - span.x);
}

// The palette is at the table's end.
@fragment
fn cell_means(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = pixel_of(position);
    let span = vec2i(table[at.y].zw);
    var total = vec4f(0.0);
    for (var y = max(span.x, boxes.first.y); y < min(span.y, boxes.first.w); y++) {
        total += first_at(vec2i(at.x, y));
    }
    let mean = total / f32(span.y - span.x);
    var color = mean.rgb;
    var least = 1e9;
    for (var index = 0; index < settings.colors; index++) {
        let offered = table[i32(arrayLength(&table)) - settings.colors + index].rgb * cover_of(mean);
        let error = dot(offered - mean.rgb, offered - mean.rgb);
        if error < least {
            least = error;
            color = offered;
        }
    }
    return as_bytes(vec4f(color, mean.a));
}

// Here the table has the cell of each of the target's columns in x, and of each of its rows in y.
@fragment
fn cells_shown(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return first_at(vec2i(i32(table[i32(position.x)].x), i32(table[i32(position.y)].y)));
}
