// What changes in a particle from step to step, as `MOVING` in particles/cohort.py.
struct Motion {
    position: vec2f,
    velocity: vec2f,
    drawn_velocity: vec2f,
    rotation: f32,
    spin: f32,
    heading: vec2f,
}

// Rows of the state table, as in app/sim/rows.py.
const BIRTH = 1u;
const END = 2u;
const LIFETIME = 4u;

fn row(index: u32, particle: u32) -> f32 {
    return rows[index * settings.width + particle];
}
