/* Reads blocks from plain or inflated data, front to back, holding one piece at a time. */
#pragma once

#include "core/formats/dvm/inflater.h"
#include "core/formats/reading.h"

/* What the threads that read one file share. */
typedef struct {
  GCancellable *cancellable;
  guint64 file_size;
  gsize kib_held;    /* atomic */
  gsize kib_decoded; /* atomic */
} RsDvmBudget;

/* Counts memory that is about to be taken, and fails if the ranks together need too much. */
gboolean rs_dvm_budget_take (RsDvmBudget *self, double bytes, GError **error);

typedef struct {
  RsDvmBudget *budget;
  RsInflater *inflater; /* owned; the data comes from this or from `stream` */
  RsStream *stream;
  RsReading *reading; /* gets the inflater's progress; NULL on other threads */
  guint64 most_bytes; /* an upper bound on the size of the remaining data */

  guint64 offset; /* in the current block */
  RsPiece piece;
  gboolean ended; /* at the end of the data, or after an error */
  guint8 *buffer;
} RsDvmCursor;

void rs_dvm_cursor_clear (RsDvmCursor *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsDvmCursor, rs_dvm_cursor_clear)

gboolean rs_dvm_cursor_read (RsDvmCursor *self, void *bytes, guint64 length, GError **error);
/* Returns the next `length` bytes. They are copied into `spare` only if they are not contiguous in
 * memory, and last until the cursor moves on. Returns NULL on error. */
const guint8 *rs_dvm_cursor_borrow (RsDvmCursor *self, guint8 *spare, gsize length, GError **error);
gboolean rs_dvm_cursor_skip (RsDvmCursor *self, guint64 length, GError **error);
/* Fails if there is more data, or if its checksum is wrong. */
gboolean rs_dvm_cursor_finish (RsDvmCursor *self, GError **error);
/* Damaged compressed data usually inflates to nonsense, which the parser rejects before the
 * checksum is reached. This inflates further, and if it finds such damage, replaces the parser's
 * error with that. */
void rs_dvm_cursor_find_cause (RsDvmCursor *self, GError **error);
