#!/bin/sh
# Builds shared/grammars/tree-sitter-swift from its npm package, which ships no WebAssembly.
# On Debian 12 with `apt-get install clang-19 lld-19 wasi-libc`, it gives the committed files byte for byte.
set -eu

VERSION=0.7.1
SHA256=abd89284f1b0f1375ba5efaa9ddf99ad4b16ac91fc7751ef10c5f013cca06f8c

here=$(cd "$(dirname "$0")" && pwd)
target=$here/../../../../shared/grammars/tree-sitter-swift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

tarball=$(npm pack --silent "tree-sitter-swift@$VERSION")
echo "$SHA256  $tarball" | sha256sum --check --quiet
tar xzf "$tarball" package/src package/LICENSE
cd package

# Two faults of the scanner. It asks for no bytes for its state, and then uses four. And its mask for `try!` needs
# 33 bits, where a `long` has 32 in WebAssembly.
sed -i 's/calloc(0, sizeof/calloc(1, sizeof/; s/1UL << /1ULL << /; s/& 1 << /\& 1ULL << /' src/scanner.c
awk -f "$here/split-lexer.awk" src/parser.c > src/split-parser.c

# The options of `tree-sitter build --wasm`. The C library is web-tree-sitter's, so only its headers are needed.
clang-19 --target=wasm32-wasi -isystem /usr/include/wasm32-wasi -I src -Os -fPIC -fvisibility=hidden -shared -nostdlib \
	-Wl,--export=tree_sitter_swift,--allow-undefined,--no-entry,--strip-debug \
	src/split-parser.c src/scanner.c -o tree-sitter-swift.wasm

mkdir -p "$target"
install -m 644 tree-sitter-swift.wasm LICENSE "$target"
