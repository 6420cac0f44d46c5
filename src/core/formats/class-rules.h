/* The user's "REGION=PART" rules, which load-options.h describes. */
#pragma once

#include "core/formats/load-options.h"

/* Returns the part that the rules assign to a region, or NULL. Records which rules matched in the
 * options' `matched_classes`. */
const char *rs_class_rules_choose_part (const RsLoadOptions *options, const char *region);

/* Adds a new, printable text to `warnings` for each rule that has not matched. */
void rs_class_rules_warn (const char *const *classes, const gboolean *matched, GPtrArray *warnings);
