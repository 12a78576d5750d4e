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
    appearance: {color: "#8fe0ff", opacity: 0}
    modifiers:
      trail:
        time: 0.15
        segments: 28
        width: 1
        blend: add
        opacity_from: none
        color_along: [{at: 0, value: "#ffffff"}, {at: 1, value: "#4a6cff"}]
  - type: particles
    id: sparks
    name: Sparks
    transform: {position: [140, 0]}
    follow: {node: knight, bone: sword}
    emission: {rate: 0, bursts: [{time: 0.56, count: 14}]}
    shape: {type: circle, radius: 8, aim: outward}
    particle: {lifetime: {min: 0.2, max: 0.5}, speed: {min: 250, max: 750}, size: {min: 22, max: 46}, damping: 6}
    appearance:
      images: ["builtin:spark"]
      blend: add
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.6, value: "#5cc8ff"}]
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - {type: image, id: flash, name: Flash, transform: {position: [140, 0]}, follow: {node: knight, bone: sword}, image: "builtin:glow", size: [220, 220], color: "#8fe0ff", blend: add, opacity: 0}
tracks:
  - target: flash.opacity
    restart_on: {when: marker, node: knight, name: hit}
    keys: [{at: 0, value: 1, ease: ease_out}, {at: 0.25, value: 0}]
exports:
  - {name: knight, format: spine, into: knight}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [trail.appearance.color, flash.color]}
    - {name: Trail, fields: [trail.modifiers.trail.time]}
    - {name: Amount, fields: [sparks.emission.bursts.0.count]}
    - {name: Picture, fields: [sparks.appearance.images.0]}
