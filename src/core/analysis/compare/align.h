/* Merges the trees of several runs into one. Each row of the merged tree is the same piece of the
 * program in every run that has it. An interval that only some runs have gets a row of its own, and
 * the roots always share row 0.
 *
 * A run can lack a row and still have the rows below it. That happens when another run wraps the
 * same code in a new parent. */
#pragma once

#include <gio/gio.h>

#include "core/model/run.h"

typedef struct {
  /* A row is an index into the tree's nodes, and equals that node's item. It takes its name from
   * the lead run, or else from the first run that has it. */
  RsTree *tree;
  guint n_runs;

  /* Private. */
  guint **rows_of_run;
  /* For each run, the set of rows that it lacks although it has rows below them, or NULL. */
  GHashTable **skipped_rows;
} RsAlignment;

/* Starts from the tree of run `lead` and merges the others into it. The runs must outlive the
 * alignment. Returns NULL if it is cancelled. */
RsAlignment *rs_alignment_new (RsRun *const *runs, guint n_runs, guint lead,
                               GCancellable *cancellable);
void rs_alignment_free (RsAlignment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsAlignment, rs_alignment_free)

/* RS_NO_INTERVAL when the run has nothing in that row. */
guint rs_alignment_interval (const RsAlignment *self, guint row, guint run);
guint rs_alignment_row (const RsAlignment *self, guint run, guint interval);
/* Whether the run has the row, or any below it. */
gboolean rs_alignment_reaches (const RsAlignment *self, guint row, guint run);

/* Takes two intervals of one row. TRUE if their names differ, which means that they were matched by
 * what they call. */
gboolean rs_interval_was_renamed (const RsInterval *before, const RsInterval *after);
