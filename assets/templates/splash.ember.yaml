schema_version: 4
name: Liquid splash
canvas: {width: 640, height: 448}
timeline: {duration: 1.4, fps: 24}
nodes:
  - type: particles
    id: ripples
    name: Ripples
    transform: {position: [0, -140]}
    emission: {rate: 0, start: 0.2, bursts: [{count: 1, shots: 3, interval: 0.17}]}
    particle: {lifetime: 0.85, speed: 0, size: 500, height: 120}
    appearance:
      images: ["builtin:ring"]
      color: "#2fb4ff"
      size_over_life: [{at: 0, value: 0.15, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: group
    id: liquid
    name: Liquid
    transform: {position: [0, -140]}
    styles:
      - {type: blur, radius: 5}
      - {type: threshold, level: 0.45, softness: 0.06}
      - {type: glow, radius: 4, color: "#b0f0ff", strength: 0.9, inner: true}
      - {type: outline, width: 3, color: "#0c4a9a"}
    children:
      - type: particles
        id: drop
        name: Falling drop
        transform: {position: [0, 330]}
        emission: {rate: 0, bursts: [{count: 1}]}
        particle: {lifetime: 0.21, speed: 1000, direction: -90, spread: 0, size: 46}
        appearance:
          images: ["builtin:circle"]
          color: "#2fb4ff"
        modifiers:
          gravity: {strength: 5500}
          trail: {time: 0.07, width: 1, image: "builtin:square", opacity_along: [{at: 0, value: 1}], linger: false}
      - type: particles
        id: pool
        name: Pool
        emission: {rate: 0, start: 0.19, bursts: [{count: 1}]}
        particle: {lifetime: 1.1, speed: 0, size: 260, height: 64}
        appearance:
          color_over_life: [{at: 0, value: "#90b8f0"}]
          images: ["builtin:circle"]
          color: "#2fb4ff"
          size_over_life: [{at: 0, value: 0.3, ease: ease_out_quart}, {at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
      - type: particles
        id: crown
        name: Crown
        emission: {rate: 0, start: 0.2, bursts: [{count: 9}]}
        shape: {type: ring, radius: 24, start_angle: 42, arc: 96, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.55, max: 0.75}, speed: {min: 620, max: 860}, spread: 8, size: {min: 26, max: 38}, damping: 1.2}
        appearance:
          images: ["builtin:circle"]
          color: "#2fb4ff"
          size_over_life: [{at: 0.5, value: 1, ease: ease_in}, {at: 1, value: 0.3}]
        modifiers:
          gravity: {strength: 1500}
          trail: {time: 0.24, width: 0.9, image: "builtin:square", width_from: present, width_along: [{at: 0, value: 0.8}, {at: 0.3, value: 0.35}, {at: 1, value: 1.1}], color_along: [{at: 0.3, value: "#ffffff"}, {at: 1, value: "#90b8f0"}], opacity_along: [{at: 0, value: 1}], linger: false}
      - type: particles
        id: body
        name: Body
        emission: {rate: 0, start: 0.2, bursts: [{count: 16}]}
        shape: {type: line, length: 70}
        particle: {lifetime: {min: 0.4, max: 0.6}, speed: {min: 200, max: 520}, spread: 100, size: {min: 44, max: 66}, damping: 1.5}
        appearance:
          color_over_life: [{at: 0, value: "#90b8f0"}, {at: 0.6, value: "#ffffff"}]
          images: ["builtin:circle"]
          color: "#2fb4ff"
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 1300}
      - type: particles
        id: jet
        name: Jet
        emission: {rate: 60, start: 0.5, duration: 0.16}
        particle: {lifetime: 0.74, speed: 760, spread: 4, size: {min: 26, max: 40}}
        appearance:
          images: ["builtin:circle"]
          color: "#2fb4ff"
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 2000}
  - type: particles
    id: spray
    name: Spray
    transform: {position: [0, -130]}
    emission: {rate: 0, start: 0.21, bursts: [{count: 20}]}
    particle: {lifetime: {min: 0.5, max: 0.85}, speed: {min: 750, max: 1250}, spread: 80, size: {min: 6, max: 14}, damping: 1.3}
    appearance:
      images: ["builtin:circle"]
      color: "#b8eeff"
      facing: velocity
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 1500}
      stretch: {time: 0.015}
  - {type: collider, id: surface, name: Surface, transform: {position: [0, -156]}, response: die, affects: [crown, body, jet, spray]}
tracks:
  - target: jet.particle.speed
    keys: [{at: 0.5, value: 800}, {at: 0.66, value: 380}]
exports:
  - {name: splash, format: sheet, scale: 0.6, page_size: 1024, max_pages: 1, max_texture: 4.2}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [crown.appearance.color, body.appearance.color, jet.appearance.color, pool.appearance.color, drop.appearance.color, ripples.appearance.color]}
    - {name: Outline, fields: [liquid.styles.3.color]}
    - {name: Amount, fields: [crown.emission.bursts.0.count]}
    - {name: Speed, fields: [crown.particle.speed]}
