schema_version: 3
name: Coins with added light
canvas: {width: 640, height: 640}
timeline: {duration: 1.4}
nodes:
  - type: particles
    id: flash
    name: Flash
    transform: {position: [-70, -110]}
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.35, speed: 0, size: 340}
    appearance:
      blend: add
      color: "#ffb42e"
      size_over_life: [{at: 0, value: 0.3, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: coins
    name: Coins
    transform: {position: [-70, -110]}
    emission: {rate: 0, bursts: [{count: 12}]}
    shape: {type: circle, radius: 14, edge: true, aim: outward, spacing: even}
    particle: {lifetime: 1.2, speed: {min: 620, max: 1150}, spread: 20, size: {min: 48, max: 56}, rotation: {min: -20, max: 20}, damping: 8}
    appearance:
      images: ["builtin:coin"]
      size_over_life: [{at: 0, value: 0.3, ease: ease_out_back}, {at: 0.15, value: 1}]
    modifiers:
      flip: {speed: {min: 500, max: 800}, phase: {min: 0, max: 360}}
      trail:
        time: 0.12
        blend: add
        width: 0.55
        color_along: [{at: 0, value: "#ffd76a"}, {at: 1, value: "#ff7a1a"}]
        opacity_along: [{at: 0, value: 0.7}, {at: 1, value: 0}]
    triggers: [{when: arrival, emit: sparks, count: 4}]
  - type: attractor
    id: wallet
    name: Wallet
    transform: {position: [210, 220]}
    radius: 8
    must_arrive: true
    approach: {type: timed, duration: 0.42, ease: ease_in, arc: 0.16, side: right, keep_velocity: true, schedule: {first: 0.72, last: 1.1}}
    affects: [coins]
  - type: particles
    id: sparks
    name: Sparks
    emission: {rate: 0}
    particle: {lifetime: {min: 0.16, max: 0.26}, speed: {min: 160, max: 420}, spread: 360, size: {min: 30, max: 56}, damping: 6}
    appearance:
      images: ["builtin:spark"]
      blend: add
      color: "#ffe08a"
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
