schema_version: 4
name: Fireworks
canvas: {width: 768, height: 768}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: rockets
    name: Rockets
    seed: 5
    transform: {position: [0, -350]}
    emission: {rate: 2}
    shape: {type: line, length: 160}
    particle: {lifetime: 0.8, speed: {min: 700, max: 920}, spread: 15, size: 34}
    appearance:
      random_color: {type: palette, colors: ["#ff4d6d", "#ffb52e", "#35d98a", "#35aaff", "#c06bff"]}
      brightness: 1.15
    modifiers:
      gravity: {strength: 850}
      trail: {time: 0.3, segments: 8, width: 0.4}
    triggers:
      - {emit: flashes, count: 1, inherit_color: true}
      - {emit: pistils, count: 26, inherit_velocity: 0.2}
      - {emit: cracks, count: 1}
      - {emit: stars, count: 70, inherit_color: true, inherit_velocity: 0.2}
  - type: particles
    id: flashes
    name: Flashes
    emission: {rate: 0}
    particle: {lifetime: 1.1, speed: 0, size: 520}
    appearance:
      opacity_over_life: [{at: 0, value: 1, ease: ease_out_cubic}, {at: 1, value: 0}]
  - type: particles
    id: stars
    name: Stars
    emission: {rate: 0}
    shape: {type: sphere, radius: 4, edge: true, aim: outward, spacing: even}
    particle: {lifetime: {min: 1.2, max: 1.6}, speed: {min: 620, max: 710}, spread: 6, size: 31, damping: 3.2}
    appearance:
      brightness: 1.2
      size_over_life: [{at: 0.55, value: 1}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 150}
      trail: {time: 0.75, segments: 8, width: 0.5, width_from: present, linger: false, opacity_along: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}], color_along: [{at: 0, value: "#ffffff"}, {at: 1, value: "#ffb060"}]}
    triggers: [{when: age, at_age: 0.7, emit: crackle, count: 1, chance: 0.45}]
  - type: particles
    id: pistils
    name: Inner stars
    emission: {rate: 0}
    shape: {type: sphere, radius: 4, edge: true, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.6, max: 0.9}, speed: {min: 330, max: 400}, size: 46, damping: 3.6}
    appearance:
      images: ["builtin:spark"]
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.5, value: "#ffd060"}]
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 120}
      stretch: {time: 0.12}
  - type: particles
    id: cracks
    name: Cracks
    emission: {rate: 0}
    particle: {lifetime: 0.3, speed: 0, size: 400, rotation: {min: 0, max: 360}}
    appearance:
      images: ["builtin:burst"]
      color: "#fff6d8"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: crackle
    name: Crackle
    emission: {rate: 0}
    shape: {type: circle, radius: 14}
    particle: {lifetime: {min: 0.15, max: 0.6}, speed: 40, direction: -90, size: {min: 34, max: 66}}
    appearance:
      images: ["builtin:spark"]
      color: "#ffd98a"
      size_over_life: [{at: 0, value: 0, ease: ease_in}, {at: 0.6, value: 1}, {at: 1, value: 0}]
exports:
  - {name: fireworks, format: webm, quality: 80}
editor:
  category: Nature
  settings:
    - {name: Amount, fields: [rockets.emission.rate]}
    - {name: Speed, fields: [stars.particle.speed]}
    - {name: Trail, fields: [stars.modifiers.trail.time]}
