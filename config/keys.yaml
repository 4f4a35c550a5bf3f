# The keys of the full-screen interface. To change some, copy their lines under `keys:` in
# ~/.config/passtime/config.yaml. docs/configuration.md lists the names of keys.
keys:
  left: [a, left]
  right: [d, right]
  zoom_in: [w, "+", "="]
  zoom_out: [s, "-"]
  up: [up, k]
  down: [down, j]
  left_fast: [A, shift-left]
  right_fast: [D, shift-right]
  zoom_in_fast: W
  zoom_out_fast: S
  up_fast: [shift-up, K, pageup]
  down_fast: [shift-down, J, pagedown]
  first: [home, g]
  last: [end, G]
  next_event: n
  previous_event: [p, N]
  zoom_to_selection: z
  fit: f
  measure: m
  all_tracks: T
  to_writer: "<"
  to_reader: ">"
  other_link: "."
  next_panel: tab
  previous_panel: shift-tab
  stages: "1"
  counters: "2"
  unfold: [enter, u]
  rename_stage: [R, f2]
  roll_up: b
  sort: o
  reverse: O
  filter: /
  shrink: "["
  grow: "]"
  maximise: x
  picture: v
  frame_picture: V
  overdraw: h
  next_layer: l
  previous_layer: L
  device: i
  tasks: t
  warnings: "!"
  export: e
  explain: E
  sample_pass: H
  shaders: C
  save_shaders: P
  cancel_task: c
  rerun_task: r
  help: ["?", f1]
  back: escape
  redraw: ctrl-l
  quit: q
  # Only on the home screen, so these may share keys with the frame view's own actions.
  new_profile: n
  open: enter
  mark: [m, space]
  compare: c
  rename: [r, f2]
  delete: [d, delete]
  confirm: [y, Y]
  refresh: [R, f5, ctrl-r]
  validate: v
  # Only on the screen of a stage's shaders.
  open_shader: enter
  edit_shader: e
  try_shader: r
  trial_pictures: v
  next_shader: n
  previous_shader: [p, N]
  # Only during a manual start.
  capture: [c, space, enter]
  # Only in a system profile.
  record: [c, space]
  # Only in live bars.
  pause: [space, p]
  next_slow: n
  previous_slow: N
  capture_next: c
  save: [S, f2]
  scale: v
  classic: C
  legend: l
  cause: enter
