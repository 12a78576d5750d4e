schema_version: 4
name: Portal
canvas: {width: 512, height: 512}
timeline: {loop: true}
nodes:
  - type: image
    id: outer_glow
    name: Outer glow
    image: "builtin:glow"
    size: [512, 512]
    color: "#7a2fff"
  - type: image
    id: circle
    name: Magic circle
    image: "builtin:runes"
    size: [490, 490]
    color: "#9a5cff"
  - {type: image, id: void, name: Void, image: "builtin:circle", size: [340, 340], color: "#1a0848"}
  - type: group
    id: swirl
    name: Swirl
    mask: {node: void}
    children:
      - type: image
        id: arms
        name: Arms
        image: builtin:spiral
        size: [380, 380]
        color: "#5a1fd0"
        blend: add
        flow: {strength: 90, period: 1, phase_noise: 0.4}
      - type: image
        id: wisps
        name: Wisps
        transform: {rotation: 40}
        image: builtin:spiral
        size: [290, 290]
        color: "#1c8fe088"
        blend: add
        flow: {strength: 110, period: 0.667, phase_noise: 0.6}
      - type: image
        id: stars
        name: Stars
        image: builtin:dots
        size: [380, 380]
        color: "#b9d4ffc0"
        blend: add
        flow: {strength: 90, period: 1, phase_noise: 1}
  - {type: image, id: halo, name: Halo, image: "builtin:glow", size: [260, 260], color: "#2f8fe0b0", blend: add}
  - {type: image, id: hole, name: Black hole, image: "builtin:circle", size: [74, 74], color: "#05010f"}
  - {type: image, id: horizon, name: Horizon, image: "builtin:ring", size: [86, 86], color: "#bfeaff", blend: add}
  - {type: image, id: rim, name: Rim, image: "builtin:ring", size: [380, 380], color: "#5e22c4"}
  - type: image
    id: rim_light
    name: Rim light
    image: builtin:ring
    size: [380, 380]
    color: "#7a58a8"
    blend: add
    flow: {map: "builtin:haze", strength: 16, period: 0.5, phase_noise: 1}
  - type: particles
    id: embers
    name: Embers
    emission: {rate: 45}
    shape: {type: ring, radius: 200, thickness: 56}
    particle: {lifetime: {min: 1.2, max: 1.6}, speed: 0, size: {min: 9, max: 20}}
    appearance:
      color_over_life: [{at: 0, value: "#ff8a2a"}, {at: 0.5, value: "#ffd27a"}, {at: 1, value: "#9fe4ff"}]
      brightness: 1.1
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.25, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      trail: {time: 0.2, segments: 8, width: 0.35}
  - type: attractor
    id: pull
    name: Pull
    radius: 36
    delay: 0
    approach: {type: pull, speed: {min: 90, max: 130}, orbit: {min: 90, max: 150}}
  - {type: bloom, id: bloom, name: Bloom, threshold: 0.8, radius: 44, strength: 0.7}
tracks:
  - target: circle.opacity
    keys: [{at: 0, value: 1, ease: ease_in_out_sine}, {at: 1, value: 0.55, ease: ease_in_out_sine}, {at: 2, value: 1}]
exports:
  - {name: portal, format: webp, quality: 90}
editor:
  category: Magic
  settings:
    - {name: Colour, fields: [arms.color]}
    - {name: Period, fields: [arms.flow.period, stars.flow.period]}
    - {name: Embers, fields: [embers.emission.rate]}
