schema_version: 4
name: Confetti
canvas: {width: 640, height: 640}
timeline: {loop: true}
nodes:
  - type: particles
    id: paper
    name: Paper
    transform: {position: [0, 345]}
    emission: {rate: 32}
    shape: {type: line, length: 640}
    particle:
      lifetime: 3.9
      speed: {min: 120, max: 300}
      direction: -90
      spread: 40
      size: {min: 20, max: 34}
      rotation: {min: 0, max: 360}
      spin: {min: -120, max: 120}
      damping: 2
    appearance:
      images: ["builtin:confetti", "builtin:star", "builtin:circle"]
      image_weights: [12, 1.5, 0.5]
      random_color: {type: palette, colors: ["#ff4d6d", "#ffc233", "#2fd98a", "#35b4ff", "#b46bff", "#ff8a3d"]}
    modifiers:
      gravity: {strength: {min: 370, max: 520}}
      noise: {strength: 60, range: 60, speed: 1.2}
      tumble: {speed: {min: 260, max: 560}, shading: 0.35}
      box: {size: [900, 780], offset: [0, -320]}
  - type: particles
    id: streamers
    name: Streamers
    transform: {position: [0, 390]}
    emission: {rate: 2}
    shape: {type: line, length: 580}
    particle: {lifetime: 3.4, speed: {min: 225, max: 260}, direction: -90, spread: 16, size: {min: 90, max: 140}, rotation: {min: 50, max: 130}, spin: {min: -30, max: 30}}
    appearance:
      images: ["builtin:streamer"]
      random_color: {type: palette, colors: ["#ff4d6d", "#ffc233", "#35b4ff", "#2fd98a"]}
    modifiers:
      flip: {speed: {min: 200, max: 320}, axis: 0}
  - type: particles
    id: glints
    name: Glints
    emission: {rate: 4}
    shape: {type: rect, size: [580, 580]}
    particle: {lifetime: 0.5, speed: 120, direction: -90, size: {min: 24, max: 52}}
    appearance:
      images: ["builtin:glint"]
      color: "#ffe27a"
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - {name: confetti, format: spine, clips: true, position_error: 1}
editor:
  category: Rewards
  settings:
    - {name: Amount, fields: [paper.emission.rate]}
    - {name: Size, fields: [paper.particle.size]}
    - {name: Speed, fields: [paper.modifiers.gravity.strength]}
    - {name: Picture, fields: [paper.appearance.images.0]}
