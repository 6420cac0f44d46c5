/* What the reports of a run, a comparison and a scaling study say. */
#pragma once

#include "core/report/report.h"

typedef struct {
  guint n_levels;         /* 0 for all */
  const RsRankSet *ranks; /* those that get sections of their own */
  gboolean no_ranks;      /* none does */
  gboolean without_threads;
  gboolean without_gpus;
  gboolean each_thread; /* list threads one by one, from the first to the last */
  guint first_thread, last_thread;
  const char *matrix_by; /* see rs_matrix_sums_table_new; NULL leaves the matrix out */
  const char *matrix_group;
} RsReportSpec;

/* An overview, and then, unless the report is a page, everything about each interval. */
void rs_report_add_run (RsReport *self, RsRun *run, const RsReportSpec *spec);
/* The summary, then each finding with its advice. */
void rs_report_add_findings (RsReport *self, RsRun *run);

/* These read the request as the catalogue's tables do. */
void rs_report_add_comparison (RsReport *self, const RsTableRequest *request);
void rs_report_add_scaling (RsReport *self, const RsTableRequest *request);
