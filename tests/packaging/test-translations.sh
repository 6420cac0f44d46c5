#!/usr/bin/env bash
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"

test_potfiles_is_complete() {
  diff <(grep -v '^#' "$source_root/po/POTFILES") <("$source_root/po/list-sources") ||
    fail "run: po/list-sources > po/POTFILES"
}

test_linguas_lists_every_catalogue() {
  diff <(grep -v '^#' "$source_root/po/LINGUAS" | sort) \
    <(find "$source_root/po" -name '*.po' -printf '%f\n' | sed 's/\.po$//' | sort)
}

run_tests
