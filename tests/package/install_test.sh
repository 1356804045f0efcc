#!/usr/bin/env bash
# Installs the build in $1, moves the installation, and uses it from another folder.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/prefix"
cd "$work"

cp -r prefix/share/doc/trails/examples/cpp example
cat >>example/CMakeLists.txt <<'END'
file(WRITE ${CMAKE_BINARY_DIR}/pal.cpp "#include \"agents/registry.h\"
int main() { return trails::makeAgent(\"pal\") ? 0 : 1; }")
add_executable(pal ${CMAKE_BINARY_DIR}/pal.cpp)
target_link_libraries(pal PRIVATE trails::agents)
END
cmake -S example -B built -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build built
built/pal
prefix/bin/trails play --scenario one-sided --agents pal exec:built/trader --json |
  grep -F '"forfeits":[false,false]'
