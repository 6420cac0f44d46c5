/* The one place that lists the formats. Their order decides nothing. */
#include "core/formats/reader.h"

const RsReader *const rs_readers[] = {
  NULL,
};
