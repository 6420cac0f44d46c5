/* Shared by the files that parse a block: block.c, records.c and events.c. */
#pragma once

#include <math.h>
#include <string.h>

#include "core/formats/dvm/rank.h"

typedef struct {
  RsDvmCursor *cursor;
  RsDvmRank *rank;
  guint64 base; /* the block's address in the writer's memory */
  gint64 size, n_records, record_bytes, event_bytes;
  guint dvmh_size;     /* the size of each record's GPU data, without the thread times */
  guint8 lookahead[8]; /* the start of the first record, if read_layout consumed it */
  guint lookahead_length;
} RsDvmBlock;

gboolean rs_dvm_read_records (RsDvmBlock *block, GError **error);
gboolean rs_dvm_read_events (RsDvmBlock *block, GError **error);

/* Fails unless min <= value <= max. `what` is translated. */
gboolean rs_dvm_expect (gint64 value, gint64 min, gint64 max, guint64 offset, const char *what,
                        GError **error);

gboolean rs_dvm_grow (RsDvmBlock *block, gpointer *items, guint *capacity, guint64 needed,
                      gsize item_size, GError **error);

/* Makes room for `more` items in an RS_DVM_LIST. */
#define rs_dvm_reserve(block, list, more, error)                                                   \
  ((list).capacity - (list).n >= (more) ||                                                         \
   rs_dvm_grow ((block), (gpointer *) &(list).items, &(list).capacity,                             \
                (guint64) (list).n + (more), sizeof *(list).items, (error)))

/* Adds a string of at most `length` bytes to the rank's text. */
gboolean rs_dvm_keep_text (RsDvmBlock *block, const char *bytes, gsize length, guint *text,
                           GError **error);

/* Steps through packed fields in the writer's byte order and sizes. */
typedef struct {
  const guint8 *at;
  RsDvmRank *rank;
} RsDvmFields;

static inline guint64
rs_dvm_take_unsigned (RsDvmFields *self, guint size)
{
  gboolean big_endian = self->rank->machine.big_endian;
  const guint8 *bytes = self->at;
  self->at += size;
  if (size == 2)
    return big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
  if (size == 4) {
    guint32 word;
    memcpy (&word, bytes, sizeof word);
    return big_endian ? GUINT32_FROM_BE (word) : GUINT32_FROM_LE (word);
  }
  guint64 word;
  memcpy (&word, bytes, sizeof word);
  return big_endian ? GUINT64_FROM_BE (word) : GUINT64_FROM_LE (word);
}

static inline int
rs_dvm_take_short (RsDvmFields *self)
{
  return (gint16) rs_dvm_take_unsigned (self, 2);
}

static inline gint64
rs_dvm_take_long (RsDvmFields *self)
{
  guint size = self->rank->machine.long_size;
  guint64 word = rs_dvm_take_unsigned (self, size);
  return size == 4 ? (gint32) word : (gint64) word;
}

static inline guint64
rs_dvm_take_pointer (RsDvmFields *self)
{
  return rs_dvm_take_unsigned (self, self->rank->machine.pointer_size);
}

static inline double
rs_dvm_take_double (RsDvmFields *self)
{
  guint64 word = rs_dvm_take_unsigned (self, sizeof word);
  double value;
  memcpy (&value, &word, sizeof value);
  if (G_LIKELY (isfinite (value)))
    return value;
  self->rank->has_non_finite = TRUE;
  return NAN;
}
