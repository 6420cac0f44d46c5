/* The three ways in which a file holds its ranks' blocks. */
#pragma once

#include "core/formats/dvm/rank.h"

typedef enum {
  RS_DVM_NOT_A_CONTAINER,
  RS_DVM_STS,         /* the blocks back to back */
  RS_DVM_STS_GZ,      /* the same in gzip */
  RS_DVM_STS_GZ_PLUS, /* a zlib stream for each block */
} RsDvmContainer;

/* Tells the container from the file's first bytes, after any outer gzip has been removed. */
RsDvmContainer rs_dvm_detect_container (const guint8 *head, gsize length);

/* Returns the RsDvmRanks in order, at least one. */
GPtrArray *rs_dvm_read_container (RsReading *reading, const RsSource *source,
                                  RsDvmContainer *container, GError **error);
