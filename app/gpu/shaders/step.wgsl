// Steps particles. Each runs through a list of operations, which particles/program.py writes from the same
// behaviours that step them on the CPU. The formulas are those of app/sim/behaviours and app/sim/stepping/motion.py.
// include curves
// include motion

struct Settings {
    width: u32,  // The particles in `rows`.
    count: u32,
    first: u32,  // The operations to run.
    end: u32,
    since: f32,  // From the cohort's start to the program's.
    is_new: i32,  // Whether the particles start from their births, and not from `before`.
    heading: u32,  // Its first row, or 0.
}

struct Operation {
    kind: u32,
    row: u32,
    other: u32,
    third: u32,
    a: vec4f,
    b: vec4f,
    c: vec4f,
    d: vec4f,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> operations: array<Operation>;
@group(0) @binding(2) var<storage, read> tables: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> rows: array<f32>;
@group(0) @binding(4) var<storage, read> before: array<Motion>;
@group(0) @binding(5) var<storage, read_write> after: array<Motion>;

const X = 8u;
const VX = 10u;
const DRAWN_VX = 12u;
const DAMPING = 14u;
const ROTATION = 15u;
const SPIN = 16u;
const TILE = 32;

fn pair(first: u32, particle: u32) -> vec2f {
    return vec2f(row(first, particle), row(first + 1u, particle));
}

fn at_birth(i: u32) -> Motion {
    return Motion(pair(X, i), pair(VX, i), pair(DRAWN_VX, i), row(ROTATION, i), row(SPIN, i), pair(settings.heading, i));
}

// What remains of a velocity after a span, the distance that a velocity covers, and that of an acceleration.
fn weights(damping: f32, span: f32) -> vec3f {
    let z = damping * span;
    if z >= 0.25 {
        let kept = exp(-z);
        let near = (1.0 - kept) / damping;
        return vec3f(kept, near, (span - near) / damping);
    }
    let far = 0.5 - z * (1.0 / 6.0 - z * (1.0 / 24.0 - z * (1.0 / 120.0 - z * (1.0 / 720.0 - z / 5040.0))));
    let near = 1.0 - z * far;
    return vec3f(1.0 - z * near, near * span, far * span * span);
}

fn left_of(vector: vec2f) -> vec2f {
    return vec2f(-vector.y, vector.x);
}

fn own_acceleration(op: Operation, middle: vec2f, i: u32) -> vec2f {
    let offset = middle - vec2f(row(op.other + 2u, i), row(op.other + 5u, i));
    let out = select(vec2f(0.0), normalize(offset), length(offset) > 1e-6);
    let around = row(op.row + 3u, i) * out + row(op.row + 4u, i) * left_of(out);
    return pair(op.row, i) + row(op.row + 2u, i) * pair(op.row + 5u, i) + around;
}

// `a` has its centre and its radius, and `b` its strengths inward and around.
fn field(op: Operation, middle: vec2f) -> vec2f {
    let inward = op.a.xy - middle;
    let apart = length(inward);
    if apart <= 1e-6 || apart >= op.a.z {
        return vec2f(0.0);
    }
    let falloff = vec3f(1.0, 1.0 - apart / op.a.z, min(op.a.z / apart, 10.0));
    return (op.b.x * inward - op.b.y * left_of(inward)) * falloff[op.row] / apart;
}

fn grid_vector(op: Operation, cell: vec2u) -> vec2f {
    return tables[op.row + min(cell.y, op.third - 1u) * op.other + min(cell.x, op.other - 1u)].xy;
}

// `a` and `b` lead to shares of the box, and `c` turns and scales a vector.
fn grid(op: Operation, middle: vec2f) -> vec2f {
    let place = vec2f(dot(op.a.xyz, vec3f(middle, 1.0)), dot(op.b.xyz, vec3f(middle, 1.0)));
    if any(place < vec2f(0.0)) || any(place > vec2f(1.0)) {
        return vec2f(0.0);
    }
    let exact = place * vec2f(f32(op.other - 1u), f32(op.third - 1u));
    let cell = vec2u(exact);
    let share = fract(exact);
    let below = mix(grid_vector(op, cell), grid_vector(op, cell + vec2u(1u, 0u)), share.x);
    let vector = mix(below, mix(grid_vector(op, cell + vec2u(0u, 1u)), grid_vector(op, cell + 1u), share.x), share.y);
    return vec2f(dot(op.c.xy, vector), dot(op.c.zw, vector));
}

// `a` has the cosine and sine of the lattice's turn, the size and the gain.
fn curl(op: Operation, middle: vec2f) -> vec2f {
    let scaled = middle / op.a.z;
    let place = vec2f(0.8 * scaled.x + 0.6 * scaled.y + 0.37, 0.8 * scaled.y - 0.6 * scaled.x + 0.21);
    var slope = vec2f(0.0);
    for (var index = 0; index < 4; index++) {
        let corner = vec2i(index & 1, index >> 1u);
        let offset = fract(place) - vec2f(corner);
        let cell = (vec2i(floor(place)) + corner) & vec2i(TILE - 1);
        let point = tables[i32(op.other) + cell.y * TILE + cell.x];
        let gradient = point.xy * op.a.x + left_of(point.xy) * op.a.y * point.z;
        let weight = 1.0 - offset * offset * (3.0 - 2.0 * abs(offset));
        slope += weight.yx * (weight * gradient - 6.0 * offset * (1.0 - abs(offset)) * dot(gradient, offset));
    }
    return op.a.w * vec2f(0.8 * slope.y + 0.6 * slope.x, 0.6 * slope.y - 0.8 * slope.x);
}

// The kinds, as `Kind` in particles/program.py.
const BEGIN = 0u;
const SET_ROW = 1u;
const CURVE = 2u;
const PACE = 3u;
const PUSH_ALONG = 4u;
const ACCELERATE = 5u;
const RISE = 6u;
const SWIRL = 7u;
const FIELD = 8u;
const GUST = 9u;
const GRID_FORCE = 10u;
const GRID_VELOCITY = 11u;
const LIMIT = 12u;
const MOVE = 13u;
const TURN = 14u;
const REMEMBER_HEADING = 15u;

@compute @workgroup_size(64)
fn step_all(@builtin(global_invocation_id) id: vec3u) {
    let i = id.x;
    if i >= settings.count {
        return;
    }
    var m: Motion;
    if settings.is_new != 0 {
        m = at_birth(i);
    } else {
        m = before[i];
    }
    let birth = row(BIRTH, i) - settings.since;
    let end = row(END, i);
    let lifetime = max(row(LIFETIME, i), 1e-12);
    let damping = row(DAMPING, i);
    var takes_part = false;
    var span = 0.0;
    var life = 0.0;
    var curve = 0.0;
    var pace = 1.0;
    var middle = vec2f(0.0);
    var acceleration = vec2f(0.0);
    var added = vec2f(0.0);
    for (var index = settings.first; index < settings.end; index++) {
        let op = operations[index];
        if op.kind == BEGIN {
            // `a` has the step's start and its length. The age is negative before the birth.
            let age = op.a.x - birth;
            takes_part = age + op.a.y >= -1e-6 * max(32.0 * op.a.y, 1.0) && max(age, 0.0) < end;
            span = max(min(op.a.y, end - age) + min(age, 0.0), 0.0);
            life = (max(age, 0.0) + span / 2.0) / lifetime;
            middle = m.position + m.drawn_velocity * span / 2.0;
            acceleration = vec2f(0.0);
            added = vec2f(0.0);
            pace = 1.0;
        }
        if !takes_part {
            continue;
        }
        switch op.kind {
            case SET_ROW: {
                rows[op.row * settings.width + i] = op.a.x;
            }
            case CURVE: {
                curve = curve_at(vec2i(i32(op.row), i32(op.other)), life).x;
            }
            case PACE: {
                pace = curve_at(vec2i(i32(op.row), i32(op.other)), life).x;
            }
            case PUSH_ALONG: {
                acceleration += row(op.row, i) * curve * vec2f(row(op.other, i), row(op.third, i));
            }
            case ACCELERATE: {
                acceleration += own_acceleration(op, middle, i);
            }
            case RISE: {
                added.y += row(op.row, i) * curve;
            }
            case SWIRL: {
                added += select(vec2f(0.0), curl(op, middle) * row(op.row, i) * curve, span > 0.0);
            }
            case FIELD: {
                acceleration += field(op, middle);
            }
            case GUST: {
                acceleration += row(op.row, i) * op.a.xy;
            }
            case GRID_FORCE: {
                acceleration += grid(op, middle);
            }
            case GRID_VELOCITY: {
                added += grid(op, middle);
            }
            case LIMIT: {
                let w = weights(damping, span);
                let reached = m.velocity * w.x + acceleration * w.y;
                if length(reached) > row(op.row, i) && w.y > 0.0 {
                    acceleration -= reached * (1.0 - row(op.row, i) / length(reached)) / w.y;
                }
            }
            case MOVE: {
                let w = weights(damping, span);
                m.position += pace * (m.velocity * w.y + acceleration * w.z) + added * span;
                m.velocity = m.velocity * w.x + acceleration * w.y;
                m.drawn_velocity = pace * m.velocity + added;
            }
            case TURN: {
                let w = weights(row(op.other, i), span);
                m.rotation += row(op.third, i) * curve * (m.spin * w.y + row(op.row, i) * w.z);
                m.spin = m.spin * w.x + row(op.row, i) * w.y;
            }
            case REMEMBER_HEADING: {
                m.heading = select(m.heading, m.drawn_velocity, length(m.drawn_velocity) > op.a.x);
            }
            default: {}
        }
    }
    after[i] = m;
}
