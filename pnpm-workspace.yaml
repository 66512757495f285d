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
  "@tree-sitter-grammars/tree-sitter-lua": false
  "@tree-sitter-grammars/tree-sitter-zig": false
  node: true
  protobufjs: false
  tree-sitter-bash: false
  tree-sitter-c: false
  tree-sitter-c-sharp: false
  tree-sitter-cpp: false
  tree-sitter-css: false
  tree-sitter-dart-orchard: false
  tree-sitter-elixir: false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-php: false
  tree-sitter-python: false
  tree-sitter-ruby: false
  tree-sitter-rust: false
  tree-sitter-scala: false
  tree-sitter-typescript: false
skills:
  dirs: []
