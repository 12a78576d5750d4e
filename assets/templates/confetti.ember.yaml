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
exports:
  - {name: confetti, format: spine, clips: true, position_error: 1}
