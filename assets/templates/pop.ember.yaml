schema_version: 4
name: Match-3 pop
canvas: {width: 250, height: 250}
timeline: {duration: 0.667, fps: 24}
nodes:
  - type: particles
    id: smoke
    name: Smoke
    emission: {rate: 0, bursts: [{time: 0.03, count: 7}]}
    shape: {type: ring, radius: 14, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.48, max: 0.58}, speed: {min: 290, max: 400}, size: {min: 84, max: 108}, rotation: {min: -30, max: 30}, spin: {min: -90, max: 90}, damping: 7}
    appearance:
      images: ["builtin:cloud"]
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.3, value: "#ffc2e2"}, {at: 1, value: "#e878c0"}]
      size_over_life: [{at: 0, value: 0.35, ease: ease_out_cubic}, {at: 0.35, value: 0.85, ease: ease_in}, {at: 1, value: 0.4}]
      dissolve: {image: "builtin:swell", softness: 0.04, over_life: [{at: 0.4, value: 0}, {at: 1, value: 1}]}
  - type: particles
    id: ring
    name: Ring
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.3, speed: 0, size: 236}
    appearance:
      images: ["builtin:shockwave"]
      color: "#ff5fae"
      size_over_life: [{at: 0, value: 0.25, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.3, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: needles
    name: Needles
    emission: {rate: 0, start: 0.02, bursts: [{count: 8}]}
    shape: {type: ring, radius: 36, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.2, max: 0.28}, speed: {min: 560, max: 700}, size: {min: 44, max: 64}, damping: 9}
    appearance:
      images: ["builtin:needle"]
      color: "#ffd23f"
      facing: velocity
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: shards
    name: Shards
    emission: {rate: 0, bursts: [{time: 0.02, count: 9}]}
    shape: {type: ring, radius: 16, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.42, max: 0.6}, speed: {min: 480, max: 600}, spread: 24, size: {min: 22, max: 38}, rotation: {min: 0, max: 360}, spin: {min: -420, max: 420}, damping: 6.5}
    appearance:
      images: ["builtin:gem", "builtin:star"]
      random_color: {type: palette, colors: ["#ff3d8b", "#ff7ab8", "#ffd23f"]}
      brightness: 1.25
      size_over_life: [{at: 0.5, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 120}
  - type: particles
    id: impact
    name: Impact
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.16, speed: 0, size: 220}
    appearance:
      images: ["builtin:impact"]
      color: "#fff2a0"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: flash
    name: Flash
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.2, speed: 0, size: 240, rotation: 15}
    appearance:
      images: ["builtin:spark"]
      blend: add
      size_over_life: [{at: 0, value: 0.6, ease: ease_out}, {at: 0.25, value: 1, ease: ease_in}, {at: 1, value: 0}]
exports:
  - {name: pop, format: sheet, layout: grid, columns: 4, alpha: premultiplied, motion_vectors: true, power_of_two: true}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [ring.appearance.color]}
    - {name: Amount, fields: [shards.emission.bursts.0.count]}
    - {name: Picture, fields: [shards.appearance.images.0]}
    - {name: Speed, fields: [shards.particle.speed]}
