schema_version: 4
name: Progress head
canvas: {width: 560, height: 128}
timeline: {duration: 0.8, fps: 20, loop: true}
nodes:
  - type: group
    id: bar
    name: Bar
    children:
      - type: shape
        id: frame
        name: Frame
        size: [548, 48]
        form: {type: rect, corner_radius: 24}
        fill: {gradient: [{at: 0, value: "#ffe875"}, {at: 1, value: "#d67d08"}]}
        stroke: {width: 3, color: "#5c2c06"}
      - {type: image, id: groove, name: Groove, image: "builtin:square", size: [500, 40], color: "#2c3550"}
      - {type: image, id: groove_left, name: Groove left, transform: {position: [-250, 0]}, image: "builtin:circle", size: [40, 40], color: "#2c3550"}
      - {type: image, id: groove_right, name: Groove right, transform: {position: [250, 0]}, image: "builtin:circle", size: [40, 40], color: "#2c3550"}
      - {type: image, id: fill, name: Fill, transform: {position: [-125, 0]}, image: "builtin:square", size: [250, 28], color: "#3fbf3a"}
      - {type: image, id: fill_left, name: Fill left, transform: {position: [-250, 0]}, image: "builtin:circle", size: [28, 28], color: "#3fbf3a"}
      - {type: image, id: gloss, name: Gloss, transform: {position: [-125, 6]}, image: "builtin:ribbon", size: [250, 12], color: "#b6ff8a90"}
  - type: group
    id: head
    name: Head
    children:
      - type: particles
        id: ribbons
        name: Ribbons
        emission: {rate: 5}
        particle: {lifetime: 0.8, speed: {min: 240, max: 290}, direction: 180, spread: 0, size: 18}
        appearance:
          color: "#d6ff8a"
          opacity_over_life: [{at: 0.4, value: 1}, {at: 1, value: 0}]
        modifiers:
          drive: {y: "math.sin(v.particle_age * 620 + v.particle_random_1 * 360) * 24 * math.min(v.particle_age * 7, 1)"}
          trail: {time: 0.4, segments: 24, width: 0.8, color_along: [{at: 0, value: "#ffffff"}, {at: 1, value: "#7dff7a"}]}
      - {type: image, id: wake, name: Wake, image: "builtin:ray", transform: {position: [6, 0], rotation: 180}, size: [230, 70], pivot: [-0.5, 0], color: "#d8ff70", blend: add, opacity: 0.6}
      - {type: image, id: halo, name: Halo, image: "builtin:glow", size: [124, 124], color: "#8cf03c"}
      - type: particles
        id: sparks
        name: Sparks
        emission: {rate: 35}
        shape: {type: rect, size: [4, 26]}
        particle: {lifetime: {min: 0.3, max: 0.7}, speed: {min: 80, max: 260}, direction: 180, spread: 56, size: {min: 12, max: 26}, damping: 2}
        appearance:
          images: ["builtin:spark"]
          color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.6, value: "#9cf04a"}]
          size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
      - type: image
        id: flare
        name: Flare
        transform: {rotation: 90}
        image: "builtin:flare"
        size: [126, 70]
        color: "#fbffe0"
      - {type: image, id: core, name: Core, image: "builtin:spark", size: [104, 116], color: "#fbffe0", brightness: 1.3}
tracks:
  - target: core.transform.scale
    keys: [{at: 0, value: [1, 1], ease: ease_in_out_sine}, {at: 0.4, value: [0.8, 0.8], ease: ease_in_out_sine}, {at: 0.8, value: [1, 1]}]
  - target: halo.opacity
    keys: [{at: 0, value: 1, ease: ease_in_out_sine}, {at: 0.4, value: 0.75, ease: ease_in_out_sine}, {at: 0.8, value: 1}]
exports:
  - {name: progress, format: sheet, only: [head]}
editor:
  category: Interface
  settings:
    - {name: Colour, fields: [halo.color]}
    - {name: Amount, fields: [sparks.emission.rate]}
    - {name: Speed, fields: [ribbons.particle.speed]}
