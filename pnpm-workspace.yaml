packages:
  - shared
  - packages/*
  - tooling
updateNotifier: false
autoInstallPeers: false
# The grammar packages are used for their prebuilt .wasm alone, so their native builds are skipped.
allowBuilds:
  node: true
  protobufjs: false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-python: false
  tree-sitter-rust: false
  tree-sitter-typescript: false
skills:
  dirs: []
