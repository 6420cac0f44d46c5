#!/usr/bin/env bash
# The installed library, header, pkg-config file and command line.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"
install_copy
libraries=$prefix/$RS_LIBDIR

# The lines of docs/library.md's block in that language.
documented() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$source_root/docs/library.md"
}

test_exports_the_listed_symbols() {
  nm -D --defined-only --format=just-symbols "$libraries/librankscope-core.so.1" | grep -v '^_' |
    sort | diff "$source_root/src/core/api/symbols.txt" -
}

test_header_declares_the_listed_symbols() {
  grep -oE '\brankscope_[a-z_]+ \(' "$prefix/include/rankscope/rankscope.h" | tr -d ' (' | sort -u |
    diff "$source_root/src/core/api/symbols.txt" -
}

test_needs_no_toolkit() {
  [[ $(readelf -d "$libraries/librankscope-core.so.1") != *lib@(gtk|cairo|pango)* ]]
  [[ $(readelf -d "$prefix/bin/rankscope-cli") != *libgtk* ]]
}

test_documented_example() {
  local compiler flags
  sed -i "s|^prefix=.*|prefix=$prefix|" "$libraries/pkgconfig/rankscope-core.pc"
  read -ra compiler <<<"$RS_CC"
  read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig:${PKG_CONFIG_PATH-} \
    pkg-config --cflags --libs rankscope-core)
  documented c >"$scratch/slowest.c"
  "${compiler[@]}" -std=c11 -Wall -Werror "$scratch/slowest.c" -o "$scratch/slowest" "${flags[@]}"
  LD_LIBRARY_PATH=$libraries:${LD_LIBRARY_PATH-} "$scratch/slowest" "$example" |
    diff <(documented console | tail -n +2) -
}

test_installed_examples_open() {
  local examples=("$source_root"/data/examples/*.sts.gz+)
  "$prefix/bin/rankscope-cli" runs --format csv "$prefix/share/rankscope/examples" >"$scratch/runs"
  [[ $(grep -c ',dvm,' "$scratch/runs") == "${#examples[@]}" ]]
}

run_tests
