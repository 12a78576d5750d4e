schema_version: 4
name: Chest opening
canvas: {width: 768, height: 768}
timeline:
  duration: 2.6
  markers: [{time: 0.7, name: open}]
nodes:
  - type: group
    id: back
    name: Behind the chest
    transform: {position: [0, -70]}
    children:
      - type: particles
        id: halo
        name: Halo
        emission: {rate: 0, start: 0.2, bursts: [{count: 1}]}
        particle: {lifetime: 2.35, speed: 0, size: 720}
        appearance:
          color: "#ff9a1f"
          size_over_life: [{at: 0, value: 0.3, ease: ease_in}, {at: 0.21, value: 0.6, ease: ease_out_cubic}, {at: 0.3, value: 1}]
          opacity_over_life: [{at: 0, value: 0}, {at: 0.21, value: 0.9}, {at: 0.6, value: 0.8, ease: ease_in_out}, {at: 1, value: 0}]
      - type: particles
        id: shafts
        name: Shafts
        emission: {rate: 0, start: 0.7, bursts: [{count: 1}]}
        particle: {lifetime: 1.85, speed: 0, size: 630, spin: 14}
        appearance:
          images: ["builtin:burst"]
          color: "#fff0b0"
          size_over_life: [{at: 0, value: 0.3, ease: ease_out_quart}, {at: 0.15, value: 1, ease: ease_in}, {at: 1, value: 0.6}]
          opacity_over_life: [{at: 0.5, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
      - type: particles
        id: rays
        name: Rays
        emission: {rate: 0, start: 0.7, bursts: [{count: 14}]}
        shape: {type: point, spacing: even}
        particle:
          lifetime: 1.85
          speed: 0
          spread: 360
          size: {min: 270, max: 350}
          height: {min: 90, max: 150}
          pivot: [-0.5, 0]
          spin: -16
        appearance:
          images: ["builtin:ray"]
          color: "#ffd75e"
          facing: velocity
          size_over_life: [{at: 0, value: 0.2, ease: ease_out_quart}, {at: 0.2, value: 1}]
          opacity_over_life: [{at: 0.55, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
      - type: particles
        id: shock
        name: Shock ring
        emission: {rate: 0, start: 0.7, bursts: [{count: 1, shots: 2, interval: 0.09}]}
        particle: {lifetime: 0.45, speed: 0, size: 620}
        appearance:
          images: ["builtin:shockwave"]
          color: "#ffcf5a"
          size_over_life: [{at: 0, value: 0.2, ease: ease_out_cubic}, {at: 1, value: 1}]
          opacity_over_life: [{at: 0.2, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: group
    id: chest
    name: Chest
    transform: {position: [0, -220]}
    children:
      - type: image
        id: lid_inside
        name: Inside of the lid
        transform: {position: [0, 128]}
        image: "builtin:chest_lid"
        size: [256, 128]
        pivot: [0, -0.5]
      - type: image
        id: treasure
        name: Treasure
        transform: {position: [0, 126]}
        image: "builtin:treasure"
        size: [216, 72]
        pivot: [0, -0.5]
      - type: flipbook
        id: lid
        name: Lid
        transform: {position: [0, 133]}
        images: ["builtin:chest"]
        flipbook: {type: step, size: [320, 104], count: 1}
        size: [256, 83]
        pivot: [0, -0.5]
      - type: image
        id: hoard
        name: Light inside
        transform: {position: [0, 150]}
        image: builtin:glow
        size: [340, 170]
        color: "#fff0a8"
        brightness: 1.6
        opacity: 0
      - type: flipbook
        id: box
        name: Box
        images: ["builtin:chest"]
        flipbook: {type: step, origin: [0, 104], size: [320, 168], count: 1}
        size: [256, 134]
        pivot: [0, -0.5]
  - type: group
    id: front
    name: In front of the chest
    transform: {position: [0, -80]}
    children:
      - type: particles
        id: intake
        name: Suck-in
        emission: {rate: 70, duration: 0.42}
        shape: {type: ring, radius: 250, thickness: 60, aim: inward}
        particle: {lifetime: 0.28, speed: 360, spread: 0, size: 70, height: 40}
        appearance:
          images: ["builtin:streak"]
          color: "#ffc233"
          facing: velocity
          opacity_over_life: [{at: 0, value: 0}, {at: 0.3, value: 1}, {at: 0.8, value: 1}, {at: 1, value: 0}]
        modifiers:
          acceleration: {forward: 2400}
          stretch: {time: 0.08}
      - type: particles
        id: smoke
        name: Smoke
        transform: {position: [0, -122]}
        emission: {rate: 0, start: 0.7, bursts: [{count: 12}]}
        shape: {type: line, length: 250, spacing: even}
        particle: {lifetime: {min: 0.7, max: 1.1}, speed: 0, size: {min: 76, max: 130}, rotation: {min: -25, max: 25}, spin: {min: -50, max: 50}, damping: 4}
        appearance:
          images: ["builtin:cloud"]
          color: "#f3e2c4"
          size_over_life: [{at: 0, value: 0.3, ease: ease_out_quart}, {at: 0.22, value: 1, ease: ease_in_sine}, {at: 1, value: 0}]
        modifiers:
          acceleration: {radial: 1150}
          rise: {speed: {min: 10, max: 70}}
      - type: particles
        id: loot
        name: Loot
        emission: {rate: 0, start: 0.72, bursts: [{count: 4, shots: 4, interval: 0.06}]}
        shape: {type: line, length: 130}
        particle: {lifetime: {min: 1.5, max: 1.65}, speed: {min: 850, max: 1350}, spread: 32, size: {min: 44, max: 58}, rotation: {min: -30, max: 30}}
        appearance:
          images: ["builtin:coin"]
          size_over_life: [{at: 0, value: 0.3, ease: ease_out}, {at: 0.08, value: 1}, {at: 0.88, value: 1, ease: ease_in_back}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 2900}
          flip: {speed: {min: 400, max: 800}}
      - type: particles
        id: gems
        name: Gems
        emission: {rate: 0, start: 0.75, bursts: [{count: 5}]}
        shape: {type: point, spacing: even}
        particle: {lifetime: 1.8, speed: {min: 1050, max: 1350}, spread: 22, size: 62, spin: {min: -420, max: 420}, spin_damping: 1.6}
        appearance:
          images: ["builtin:gem"]
          random_color: {type: palette, colors: ["#ff4d7a", "#43d9ff", "#63f08a", "#c77dff"]}
          size_over_life: [{at: 0, value: 0.3, ease: ease_out}, {at: 0.08, value: 1}, {at: 0.9, value: 1, ease: ease_in_back}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 2900}
      - type: particles
        id: beam
        name: Beam
        transform: {position: [0, -30]}
        emission: {rate: 0, start: 0.69, bursts: [{count: 1}]}
        particle: {lifetime: 0.7, speed: 0, size: 520, height: 250, rotation: 90, pivot: [-0.5, 0]}
        appearance:
          images: ["builtin:beam"]
          color: "#fff0a8"
          width_over_life: [{at: 0, value: 0.3, ease: ease_out_quart}, {at: 0.2, value: 1}]
          height_over_life: [{at: 0.15, value: 1, ease: ease_in_out}, {at: 1, value: 0.3}]
          opacity_over_life: [{at: 0.2, value: 1}, {at: 1, value: 0}]
      - type: particles
        id: needles
        name: Needles
        emission: {rate: 0, start: 0.7, bursts: [{count: 7}]}
        shape: {type: ring, radius: 70, start_angle: 10, arc: 160, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.28, max: 0.45}, speed: {min: 1200, max: 1900}, spread: 8, size: {min: 90, max: 160}, damping: 7}
        appearance:
          images: ["builtin:needle"]
          color: "#ffe27a"
          facing: velocity
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
      - type: particles
        id: flash
        name: Flash
        emission: {rate: 0, start: 0.68, bursts: [{count: 1}]}
        particle: {lifetime: 0.3, speed: 0, size: 600}
        appearance:
          images: ["builtin:spark"]
          color: "#fff6d0"
          size_over_life: [{at: 0, value: 0.2, ease: ease_out_cubic}, {at: 0.25, value: 1, ease: ease_in}, {at: 1, value: 0}]
      - type: particles
        id: twinkles
        name: Twinkles
        transform: {position: [0, 90]}
        emission: {rate: 18, start: 0.85, duration: 1.2}
        shape: {type: circle, radius: 220}
        particle: {lifetime: 0.45, speed: 30, size: {min: 36, max: 76}}
        appearance:
          images: ["builtin:spark"]
          color: "#ffe38f"
          size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.35, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: collider
    id: floor
    name: Floor
    transform: {position: [0, -262]}
    bounce: {min: 0.3, max: 0.45}
    friction: 0.6
    particle_radius: {min: 0, max: 50}
    affects: [loot, gems]
tracks:
  - target: chest.transform.scale
    keys:
      - {at: 0.1, value: [1, 1], ease: ease_in_out}
      - {at: 0.66, value: [1.12, 0.82], ease: ease_out}
      - {at: 0.75, value: [0.9, 1.16], ease: ease_out_elastic}
      - {at: 1.5, value: [1, 1]}
  - target: chest.transform.rotation
    keys: [{at: 0.25, value: 0}, {at: 0.33, value: 2}, {at: 0.41, value: -3}, {at: 0.48, value: 4}, {at: 0.55, value: -4}, {at: 0.61, value: 4}, {at: 0.68, value: 0}]
  - target: lid.transform.position
    keys: [{at: 0.45, value: [0, 133]}, {at: 0.5, value: [0, 139]}, {at: 0.54, value: [0, 133]}, {at: 0.59, value: [0, 142]}, {at: 0.64, value: [0, 133]}, {at: 0.69, value: [0, 133], ease: ease_out}, {at: 0.74, value: [0, 140]}]
  - target: lid.transform.scale
    keys: [{at: 0.69, value: [1, 1]}, {at: 0.74, value: [1, 0]}]
  - target: hoard.opacity
    keys: [{at: 0.4, value: 0}, {at: 0.66, value: 0.5}, {at: 0.72, value: 1}, {at: 1.1, value: 0.9}, {at: 2, value: 0.45}]
  - target: lid_inside.transform.scale
    keys: [{at: 0.72, value: [1, 0], ease: ease_out_back}, {at: 0.92, value: [1, 1]}]
  - target: treasure.transform.scale
    keys: [{at: 0.7, value: [1, 0], ease: ease_out_back}, {at: 0.85, value: [1, 1]}]
exports:
  - {name: back, format: spine, only: [back]}
  - {name: front, format: spine, only: [front]}
editor:
  category: Rewards
  settings:
    - {name: Colour, fields: [halo.appearance.color]}
    - {name: Coins, fields: [loot.emission.bursts.0.count]}
    - {name: Gems, fields: [gems.emission.bursts.0.count]}
    - {name: Picture, fields: [loot.appearance.images.0]}
