schema_version: 4
name: Fireworks
canvas: {width: 768, height: 768}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: rockets
    name: Rockets
    seed: 5
    transform: {position: [0, -370]}
    emission: {rate: 2}
    shape: {type: line, length: 240}
    particle: {lifetime: 0.8, speed: {min: 800, max: 1040}, spread: 20, size: 26}
    appearance:
      random_color: {type: palette, colors: ["#ff4d6d", "#ffb52e", "#35d98a", "#35aaff", "#c06bff"]}
      brightness: 1.15
    modifiers:
      gravity: {strength: 850}
      trail: {time: 0.25, segments: 8, width: 0.3}
    triggers:
      - {emit: flashes, count: 1, inherit_color: true}
      - {emit: stars, count: 70, inherit_color: true, inherit_velocity: 0.2}
  - type: particles
    id: flashes
    name: Flashes
    emission: {rate: 0}
    particle: {lifetime: 0.45, speed: 0, size: 340}
    appearance:
      opacity_over_life: [{at: 0, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: stars
    name: Stars
    emission: {rate: 0}
    shape: {type: sphere, radius: 4, edge: true, aim: outward, spacing: even}
    particle: {lifetime: {min: 1, max: 1.4}, speed: {min: 560, max: 640}, spread: 6, size: 24, damping: 3}
    appearance:
      brightness: 1.15
      size_over_life: [{at: 0.55, value: 1}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 150}
      trail: {time: 0.35, segments: 6, width: 0.28, width_from: present, linger: false}
    triggers: [{when: age, at_age: 0.85, emit: crackle, count: 1, chance: 0.45}]
  - type: particles
    id: crackle
    name: Crackle
    emission: {rate: 0}
    shape: {type: circle, radius: 14}
    particle: {lifetime: {min: 0.15, max: 0.6}, speed: 40, direction: -90, size: {min: 24, max: 44}}
    appearance:
      images: ["builtin:spark"]
      color: "#ffd98a"
      size_over_life: [{at: 0, value: 0, ease: ease_in}, {at: 0.6, value: 1}, {at: 1, value: 0}]
exports:
  - {name: fireworks, format: webm, quality: 80}
