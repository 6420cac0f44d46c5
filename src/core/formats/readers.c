/* The one place that lists the formats. Their order decides nothing. */
#include "core/formats/dvm/dvm.h"
#include "core/formats/reader.h"
#include "core/formats/tperf/reader.h"

const RsReader *const rs_readers[] = {
  &rs_dvm_reader,
  &rs_tperf_reader,
  NULL,
};
