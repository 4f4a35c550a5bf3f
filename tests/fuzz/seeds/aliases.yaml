devices:
  lab: &lab {address: "ssh:lab", env: [A=1], link_timeout: 5}
  other: {<<: *lab, gpu: 1}
