# Uses the features that the templates may not, so that playing it compiles their code. It is never shown.
schema_version: 4
canvas: {width: 64, height: 64}
timeline: {duration: 1}
nodes:
  - type: particles
    id: modifiers
    emission: {rate: 40, max_particles: 3}
    particle: {spin: 90, speed_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]}
    appearance: {facing: velocity, dissolve: {}, shading: {normal_map: "builtin:dome"}, random_color: {type: gradient}}
    modifiers: {gravity: {}, wind: {}, acceleration: {}, rise: {}, turbulence: {}, drive: {}, speed_limit: {}, box: {},
      expiry: {faded: true, below_size: 1}, noise: {}, stretch: {}, flip: {}, tumble: {}, trail: {}, tint: {}, crop: {}}
  - type: particles
    id: carried
    space: local
    particle: {size: "math.sin(v.particle_age * 90) + math.random(1, 2)"}
    modifiers: {follow_path: {path: path}}
  - {type: particles, id: tweened, appearance: {images: ["builtin:puff"], flipbook: {type: grid, smooth: true}}}
  - {type: path, id: path}
  - {type: field, id: field}
  - {type: wind, id: wind}
  - {type: vector_field, id: vectors, file: "builtin:swirl"}
  - {type: collider, id: collider}
  - {type: attractor, id: timed, affects: [modifiers]}
  - {type: attractor, id: pull, approach: {type: pull}, affects: [carried]}
  - {type: fluid, id: fluid, cells: 16, viscosity: 1, sources: [{node: styled}]}
  - {type: light, id: light}
  - {type: image, id: refracting, image: "builtin:glow", refraction: {}}
  - type: image
    id: styled
    image: "builtin:coin"
    styles: [{type: blur}, {type: outline}, {type: shadow}, {type: glow}, {type: color}, {type: threshold},
      {type: gradient_map}, {type: displace}, {type: pixelate}]
tracks:
  - {target: carried.transform.position, keys: [{at: 0, value: [0, 0]}, {at: 1, value: [9, 9]}]}
