/* An open run, and what the user has said about it. */
#pragma once

#include <gio/gio.h>

#include "core/analysis/findings/findings.h"

typedef struct {
  RsRun *run;
  GArray *findings;
  char *identity; /* the same for the same run in the same files */
  char *version;  /* differs once those files are rewritten */
  GStrv classes;  /* see RsLoadOptions; may be NULL */

  /* The workspace keeps these. */
  char *label; /* given by the user, or NULL */
  gboolean ticked;
  guint group; /* runs with the same one, other than 0, repeat one experiment */
  gboolean stale;
  GFileMonitor *monitor;
  guint last_interval; /* selected when the user last left it */
} RsDocument;

/* Works out the findings and looks at the files, so it is for the loading thread. */
RsDocument *rs_document_new (RsRun *run, const char *const *classes);
RsDocument *rs_document_ref (RsDocument *self);
void rs_document_unref (RsDocument *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsDocument, rs_document_unref)

const char *rs_document_get_name (const RsDocument *self);
