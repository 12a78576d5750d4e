schema_version: 4
name: Cartoon smoke puff
canvas: {width: 448, height: 448}
timeline: {duration: 1.1, fps: 24}
nodes:
  - type: particles
    id: lines
    name: Speed lines
    transform: {position: [0, -20]}
    emission: {rate: 0, start: 0.08, bursts: [{count: 9}]}
    shape: {type: ring, radius: 70, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.2, max: 0.3}, speed: {min: 800, max: 1100}, spread: 14, size: {min: 60, max: 90}, damping: 8}
    appearance:
      images: ["builtin:needle"]
      color: "#ffd23f"
      facing: velocity
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: group
    id: cloud
    name: Cloud
    transform: {position: [0, -20]}
    styles:
      - {type: blur, radius: 2}
      - {type: threshold, softness: 0.12}
      - {type: outline, width: 4, color: "#3c3560"}
    children:
      - type: particles
        id: specks
        name: Specks
        emission: {rate: 0, start: 0.1, bursts: [{count: 10}]}
        shape: {type: ring, radius: 40, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.5, max: 0.9}, speed: {min: 600, max: 860}, spread: 30, size: {min: 16, max: 34}, damping: 6}
        appearance:
          images: ["builtin:circle"]
          color: "#e8e4ff"
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          rise: {speed: 40}
      - type: particles
        id: rim
        name: Outer puffs
        emission: {rate: 0, start: 0.08, bursts: [{count: 9}]}
        shape: {type: ring, radius: 16, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.6, max: 0.95}, speed: {min: 480, max: 740}, spread: 22, size: {min: 90, max: 140}, rotation: {min: -25, max: 25}, spin: {min: -50, max: 50}, damping: 7}
        appearance:
          images: ["builtin:cloud"]
          color: "#e8e4ff"
          size_over_life: [{at: 0, value: 0.4, ease: ease_out_quart}, {at: 0.28, value: 1, ease: ease_in_sine}, {at: 1, value: 0}]
        modifiers:
          rise: {speed: {min: 20, max: 70}}
      - type: particles
        id: heart
        name: Inner puffs
        emission: {rate: 0, start: 0.08, bursts: [{count: 3}]}
        shape: {type: ring, radius: 10, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.5, max: 0.66}, speed: {min: 150, max: 240}, size: {min: 150, max: 180}, rotation: {min: -20, max: 20}, damping: 5}
        appearance:
          images: ["builtin:cloud"]
          size_over_life: [{at: 0, value: 0.5, ease: ease_out_quart}, {at: 0.3, value: 1, ease: ease_in_sine}, {at: 1, value: 0}]
        modifiers:
          rise: {speed: 60}
  - type: particles
    id: flash
    name: Flash
    transform: {position: [0, -20]}
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.2, speed: 0, size: 330}
    appearance:
      images: ["builtin:impact"]
      color_over_life: [{at: 0.3, value: "#ffd23f"}, {at: 0.6, value: "#ffffff"}]
      size_over_life: [{at: 0, value: 0.3, ease: ease_in}, {at: 0.2, value: 0.16, ease: ease_out_cubic}, {at: 0.45, value: 1, ease: ease_in}, {at: 1, value: 0.1}]
exports:
  - {name: smoke-puff, format: sheet, scale: 0.6, page_size: 1024, max_pages: 1, max_texture: 4.2}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [rim.appearance.color, specks.appearance.color]}
    - {name: Outline, fields: [cloud.styles.2.color]}
    - {name: Amount, fields: [rim.emission.bursts.0.count]}
    - {name: Speed, fields: [rim.particle.speed]}
