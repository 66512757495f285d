packages:
  - shared
  - packages/*
  - tooling
updateNotifier: false
autoInstallPeers: false
# The grammar packages are used for their prebuilt .wasm alone, so their native builds are skipped.
allowBuilds:
  "@ast-grep/cli": true
  "@tree-sitter-grammars/tree-sitter-kotlin": false
  node: true
  protobufjs: false
  tree-sitter-bash: false
  tree-sitter-c: false
  tree-sitter-c-sharp: false
  tree-sitter-cpp: false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-php: false
  tree-sitter-python: false
  tree-sitter-ruby: false
  tree-sitter-rust: false
  tree-sitter-typescript: false
skills:
  dirs: []
