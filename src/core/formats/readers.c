/* The only place that lists the formats. If several readers answer RS_CLAIM_MAYBE for a file, the
 * first in this table gets it. */
#include "core/formats/mpi-logs/readers.h"
#include "core/formats/caliper/reader.h"
#include "core/formats/cubex/reader.h"
#include "core/formats/dvm/reader.h"
#include "core/formats/folded/reader.h"
#include "core/formats/reader.h"
#include "core/formats/table/reader.h"
#include "core/formats/tau/reader.h"
#include "core/formats/timer-reports/readers.h"
#include "core/formats/tperf/reader.h"

const RsReader *const rs_readers[] = {
  &rs_dvm_reader,         &rs_tperf_reader,
  &rs_cubex_reader,       &rs_cube3_reader,
  &rs_tau_reader,         &rs_tau_merged_reader,
  &rs_tau_packed_reader,  &rs_romio_reader,
  &rs_allredtrace_reader, &rs_mpisync_reader,
  &rs_petsc_reader,       &rs_lammps_reader,
  &rs_gromacs_reader,     &rs_gptl_files_reader,
  &rs_gptl_log_reader,    &rs_gptl_statistics_reader,
  &rs_amrex_reader,       &rs_mpip_reader,
  &rs_caliper_reader,     &rs_folded_reader,
  &rs_table_reader,       NULL,
};
