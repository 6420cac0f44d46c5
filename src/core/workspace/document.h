/* A document is an open run together with what the user has set for it. It stays the same object
 * when its files are read again. Read the fields directly, but set "label", "ticked", "group" and
 * "stale" as properties, so that the change is announced. */
#pragma once

#include <gio/gio.h>

#include "core/analysis/findings/findings.h"
#include "core/analysis/findings/headline.h"
#include "core/workspace/changes.h"

#define RS_TYPE_DOCUMENT (rs_document_get_type ())
G_DECLARE_FINAL_TYPE (RsDocument, rs_document, RS, DOCUMENT, GObject)

struct _RsDocument {
  GObject parent_instance;

  RsRun *run;
  GArray *findings;
  RsHeadline *headline;
  double time, efficiency; /* of the whole run; NaN if unknown or meaningless */
  char *identity;          /* a hash of the run's format, name and paths */
  char *version;           /* a hash of its files' sizes and modification times */
  guint position;          /* its index among the runs that its files hold */

  /* These depend on the other open runs, and open-runs.c sets them. */
  char *name;
  char *long_name;    /* the name that it would have if no run were filtered out */
  guint repeats;      /* a number that runs with the same settings share */
  char *repeats_name; /* a name for those runs together */
  guint opened;       /* how many were opened before it */
  gboolean filtered_out;

  char *label; /* given by the user, or NULL */
  gboolean ticked;
  guint group;    /* runs that share a group other than 0 are repeats of one experiment */
  gboolean stale; /* its file was rewritten, and the user has not yet said what to do */

  guint last_interval; /* the interval that was last selected in it */

  /* Private. */
  gboolean is_watched;
  GFileMonitor *monitor;
  guint64 seen_size, seen_microseconds; /* of its first file */
};

/* This works out the findings and examines the files, which is slow, so call it on a worker
 * thread. */
RsDocument *rs_document_new (RsRun *run);
/* The run's name on every page: its label, or else what sets it apart from the other open runs. */
const char *rs_document_get_name (const RsDocument *self);

/* Whether the run takes part in comparisons and scaling studies. */
static inline gboolean
rs_document_is_chosen (const RsDocument *self)
{
  return self->ticked && !self->filtered_out;
}

/* Replaces the document's run with that of `fresh`, which was read from the same files. */
void rs_document_take_run (RsDocument *self, const RsDocument *fresh);

/* A watched document turns stale when its file is rewritten. */
void rs_document_set_watched (RsDocument *self, gboolean watched);
/* Starts a check of whether a watched document's file has been rewritten. This is needed because
 * network file systems do not report what another host wrote. */
void rs_document_check_file (RsDocument *self);
