schema_version: 4
name: Sword slash
canvas: {width: 640, height: 512}
timeline: {duration: 1.4, step_rate: 240}
nodes:
  - type: skeleton
    id: knight
    name: Knight
    transform: {position: [-20, -170]}
    file: rigs/knight.json
    atlas: rigs/knight.atlas
    animation: slash
  - type: particles
    id: trail
    name: Trail
    transform: {position: [104, 0]}
    follow: {node: knight, bone: sword, slot: head}
    space: local
    emission: {rate: 0, bursts: [{time: 0.42, count: 1}]}
    particle: {lifetime: 0.14, speed: 0, size: 100}
    appearance: {color: "#3fa8ff", opacity: 0}
    modifiers:
      trail:
        time: 0.15
        segments: 28
        image: "builtin:square"
        width: 0.8
        opacity_from: none
        color_along: [{at: 0, value: "#ffffff"}, {at: 1, value: "#6a70ff"}]
        opacity_along: [{at: 0, value: 0.9, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: edge
    name: Trail's edge
    transform: {position: [134, 0]}
    follow: {node: knight, bone: sword, slot: head}
    space: local
    emission: {rate: 0, bursts: [{time: 0.42, count: 1}]}
    particle: {lifetime: 0.14, speed: 0, size: 30}
    appearance: {color: "#f0fbff", opacity: 0}
    modifiers:
      trail: {time: 0.11, segments: 28, image: "builtin:square", width: 1, opacity_along: [{at: 0, value: 1}], opacity_from: none}
  - type: particles
    id: charge
    name: Glint
    transform: {position: [140, 0]}
    follow: {node: knight, bone: sword}
    space: local
    emission: {rate: 0, bursts: [{time: 0.2, count: 1}]}
    particle: {lifetime: 0.22, speed: 0, size: 120, spin: 300}
    appearance:
      images: ["builtin:glint"]
      color: "#8fd8ff"
      size_over_life: [{at: 0, value: 0, ease: ease_out_cubic}, {at: 0.4, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - {type: image, id: flash, name: Flash, transform: {position: [140, 0]}, follow: {node: knight, bone: sword}, image: "builtin:glow", size: [220, 220], color: "#3fa8ff", opacity: 0}
  - type: particles
    id: sparks
    name: Sparks
    transform: {position: [140, 0]}
    follow: {node: knight, bone: sword}
    emission: {rate: 0, bursts: [{time: 0.56, count: 14}]}
    shape: {type: circle, radius: 8, aim: outward}
    particle: {lifetime: {min: 0.25, max: 0.6}, speed: {min: 300, max: 800}, size: {min: 26, max: 70}, damping: 6}
    appearance:
      images: ["builtin:needle"]
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.4, value: "#3fa8ff"}]
      facing: velocity
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: impact
    name: Impact
    transform: {position: [140, 0]}
    follow: {node: knight, bone: sword}
    emission: {rate: 0, bursts: [{time: 0.56, count: 1}]}
    particle: {lifetime: 0.18, speed: 0, size: 170}
    appearance:
      images: ["builtin:impact"]
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: flash.opacity
    restart_on: {when: marker, node: knight, name: hit}
    keys: [{at: 0, value: 1, ease: ease_out}, {at: 0.4, value: 0}]
exports:
  - {name: knight, format: spine, into: knight, max_bones: 90, max_texture: 2, max_draw_calls: 2}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [trail.appearance.color, flash.color]}
    - {name: Trail, fields: [trail.modifiers.trail.time]}
    - {name: Amount, fields: [sparks.emission.bursts.0.count]}
    - {name: Picture, fields: [sparks.appearance.images.0]}
