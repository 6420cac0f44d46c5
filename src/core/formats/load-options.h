/* The options of rs_load_paths. A struct of all zeros gives the defaults. */
#pragma once

#include <gio/gio.h>

#include "core/model/run.h"

/* Called on the loading thread with the share of all the work that is done. */
typedef void (*RsProgressFunc) (double fraction, const char *path, gpointer data);

/* Called on the loading thread. The run is freed afterwards, unless the function refs it. */
typedef void (*RsRunFunc) (RsRun *run, gpointer data);

#define RS_ALL_REPORTS "all"

typedef struct {
  GCancellable *cancellable;
  RsProgressFunc progress;
  gpointer progress_data;
  /* Rules of the form "REGION=PART", which count a region's own time as that part of the breakdown.
   * REGION is a name, or a pattern with * and ?. If several rules match, the last one wins. */
  const char *const *classes;
  /* Lets a reader leave metrics other than time and calls unread until they are first needed.
   * Damage in those then shows only in rs_run_check_values. */
  gboolean defer_values;
  /* Like `classes`, but REGION is a whole name in which * and ? are ordinary characters. These
   * win over `classes`. */
  const char *const *exact_classes;
  /* Normally the loader warns of each rule in `classes` that matches no region. A caller that loads
   * in several calls passes one zeroed array to all of them, with an item for each rule. The loader
   * then only records the matches, and the caller calls rs_class_rules_warn at the end. */
  gboolean *matched_classes;
  /* The metrics that the user defined: see model/definition.h. A run gets those whose inputs it
   * has. */
  const char *const *definitions;
  /* The charset of text without a byte-order mark, as iconv names it. NULL and "" mean UTF-8. */
  const char *encoding;
  /* Which of the timer reports in a log to open. It is the number of one report, counted from 0, or
   * RS_ALL_REPORTS to open each as a run of its own. With NULL, reports on the phases of one run
   * are joined, and of very many reports only the longest ones are opened. */
  const char *report;
  /* If set, this is called with each run as soon as it has been read, and the loader keeps no
   * runs. */
  RsRunFunc take_run;
  gpointer take_run_data;
} RsLoadOptions;
