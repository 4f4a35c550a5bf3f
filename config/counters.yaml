# The counters that every Vulkan driver can give. Hardware counters are described by the driver.
# Each profile keeps a copy, and the build embeds this file in passtime.
#
#   id     the key in JSON and CSV reports; never change one
#   type   sum: stages add up to the frame; avg: the frame is their mean, weighted by time
#   shown  if_used: only a frame with such work has the counter, unless it is asked for by its id

counters:
  - id: input_vertices
    name: Input vertices
    type: sum
    units: vertices
    description: Vertices read by the input assembler, over all instances. A vertex that an index
      buffer names twice counts twice.
  - id: input_primitives
    name: Input primitives
    type: sum
    units: primitives
    description: Triangles, lines, points and patches put together by the input assembler.
  - id: vertex_invocations
    name: Vertex invocations
    type: sum
    units: invocations
    description: Times a vertex shader ran. Fewer than the input vertices when the GPU reuses
      results for repeated indices.
  - id: tess_control_patches
    name: Tessellation patches
    type: sum
    units: patches
    description: Patches that a tessellation control shader worked on.
  - id: tess_evaluation_invocations
    name: Tessellation invocations
    type: sum
    units: invocations
    description: Times a tessellation evaluation shader ran.
  - id: geometry_invocations
    name: Geometry invocations
    type: sum
    units: invocations
    description: Times a geometry shader ran.
  - id: geometry_primitives
    name: Geometry primitives
    type: sum
    units: primitives
    description: Primitives that geometry shaders put out. Some drivers also count draws that have
      no geometry shader.
  - id: clipping_invocations
    name: Primitives before clipping
    type: sum
    units: primitives
    description: Primitives that reached the clipping stage.
  - id: clipping_primitives
    name: Primitives after clipping
    type: sum
    units: primitives
    description: Primitives that left the clipping stage. Far fewer than before it means geometry
      that the app could have culled.
  - id: fragment_invocations
    name: Fragment invocations
    type: sum
    units: invocations
    description: Times a fragment shader ran. Drivers differ on whether they count helper
      invocations at triangle edges and fragments that an early depth test rejects.
  - id: samples_passed
    name: Samples passed
    type: sum
    units: samples
    description: Samples that passed the depth and stencil tests. Divide by a pass's pixels to see
      its overdraw.
  - id: compute_invocations
    name: Compute invocations
    type: sum
    units: invocations
    description: Times a compute shader ran, which is work groups times their size.
  - id: task_invocations
    name: Task invocations
    type: sum
    units: invocations
    shown: if_used
    description: Times a task shader ran, which is work groups times their size.
  - id: mesh_invocations
    name: Mesh invocations
    type: sum
    units: invocations
    shown: if_used
    description: Times a mesh shader ran, which is work groups times their size.
  - id: ray_launches
    name: Ray launches
    type: sum
    units: invocations
    shown: if_used
    description: Times a ray generation shader ran, by the size in the app's command. Each may trace
      any number of rays. Ray queries are not counted.
  - id: built_primitives
    name: Built primitives
    type: sum
    units: primitives
    shown: if_used
    description: Triangles, boxes and instances that acceleration structures were built or updated
      from, by the app's command.
  - id: gpu_utilisation
    name: GPU utilisation
    type: avg
    units: "%"
    description: The share of Total in which some stage of the frame was running. It is not the
      load of the shader cores.
