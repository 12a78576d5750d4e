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
    particle: {lifetime: {min: 0.48, max: 0.58}, speed: {min: 220, max: 330}, size: {min: 84, max: 108}, rotation: {min: 0, max: 360}, spin: {min: -90, max: 90}, damping: 7}
    appearance:
      images: ["builtin:puff"]
      flipbook: {type: grid, start: 6, count: 1}
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.3, value: "#ffc2e2"}, {at: 1, value: "#e878c0"}]
      size_over_life: [{at: 0, value: 0.35, ease: ease_out_cubic}, {at: 0.7, value: 1}]
      dissolve: {image: "builtin:swell", softness: 0.3, over_life: [{at: 0.3, value: 0}, {at: 1, value: 1}]}
  - type: particles
    id: ring
    name: Ring
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.3, speed: 0, size: 236}
    appearance:
      images: ["builtin:ring"]
      color: "#ff5fae"
      size_over_life: [{at: 0, value: 0.25, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.3, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: shards
    name: Shards
    emission: {rate: 0, bursts: [{time: 0.02, count: 9}]}
    shape: {type: ring, radius: 16, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.42, max: 0.6}, speed: {min: 480, max: 600}, spread: 24, size: {min: 18, max: 30}, rotation: {min: 0, max: 360}, spin: {min: -420, max: 420}, damping: 6.5}
    appearance:
      images: ["builtin:gem", "builtin:star"]
      random_color: {type: palette, colors: ["#ff3d8b", "#ff7ab8", "#ffd23f"]}
      brightness: 1.25
      size_over_life: [{at: 0.5, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 120}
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
