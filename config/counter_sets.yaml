# The sets that `passtime frame --counters NAME` knows. Add your own under `counter_sets:` in
# ~/.config/passtime/config.yaml.
counter_sets:
  basic: [input_vertices, fragment_invocations, samples_passed, compute_invocations, gpu_utilisation]
  geometry: [input_*, vertex_invocations, tess_*, geometry_*, clipping_*, task_*, mesh_*]
  pixels: [fragment_invocations, samples_passed]
  rays: [ray_*, built_*]
  portable: [geometry, pixels, rays, compute_invocations, gpu_utilisation]
  hardware: [hw_*]
