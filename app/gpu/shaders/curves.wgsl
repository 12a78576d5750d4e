// Curves and gradients as straight pieces. Each key is two entries of `tables`: its place, then its value.

// A curve is its first entry, and its count of keys. It holds its first and last values outside them.
fn curve_at(curve: vec2i, place: f32) -> vec4f {
    // A place just before a key counts as on it, so that rounding never delays a step.
    let at = place + 3e-7;
    var first = 0;
    var last = curve.y - 1;
    if at < tables[curve.x].x {
        return tables[curve.x + 1];
    }
    if at >= tables[curve.x + 2 * last].x {
        return tables[curve.x + 2 * last + 1];
    }
    while last - first > 1 {
        let middle = (first + last) / 2;
        if tables[curve.x + 2 * middle].x <= at {
            first = middle;
        } else {
            last = middle;
        }
    }
    let key = curve.x + 2 * first;
    let share = max(place - tables[key].x, 0.0) / (tables[key + 2].x - tables[key].x);
    return mix(tables[key + 1], tables[key + 3], share);
}
