schema_version: 4
name: Hearts
canvas: {width: 384, height: 576}
timeline: {loop: true}
nodes:
  - type: particles
    id: hearts
    name: Hearts
    transform: {position: [0, -230]}
    emission: {rate: 6}
    particle: {lifetime: {min: 1.9, max: 2.3}, speed: {min: 230, max: 310}, spread: 36, size: {min: 44, max: 80}, rotation: {min: -18, max: 18}, damping: 0.35}
    appearance:
      images: ["builtin:heart"]
      random_color: {type: palette, colors: ["#ff3860", "#ff6b9a", "#ff8fb8", "#f0459c"]}
      size_over_life: [{at: 0, value: 0, ease: ease_out_back}, {at: 0.2, value: 1}, {at: 0.85, value: 1, ease: ease_in_back}, {at: 1, value: 0}]
    modifiers:
      noise: {strength: 60, range: 50, speed: 1.3}
    triggers: [{emit: twinkles, count: 5, inherit_color: true}]
  - type: particles
    id: twinkles
    name: Twinkles
    emission: {rate: 0}
    shape: {type: ring, radius: 6, aim: outward, spacing: even}
    particle: {lifetime: 0.35, speed: 130, size: 26, damping: 5}
    appearance:
      images: ["builtin:spark"]
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
exports:
  - {name: hearts, format: spine}
