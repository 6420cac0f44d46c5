/* Reads files on a worker thread, one request after another, with the chosen classes, formulas and
 * encoding. When those choices change, it reads the open runs again.
 *
 * After it has added runs, it emits "opened" (GStrv paths, GPtrArray *documents, const char *page).
 * For a saved comparison the page is RS_PAGE_AS_SAVED, since the restored choices say what to
 * show. */
#pragma once

#include "core/workspace/choices.h"
#include "core/workspace/errors.h"

#define RS_PAGE_AS_SAVED "as-saved"

#define RS_TYPE_LOAD_QUEUE (rs_load_queue_get_type ())
G_DECLARE_FINAL_TYPE (RsLoadQueue, rs_load_queue, RS, LOAD_QUEUE, GObject)

RsLoadQueue *rs_load_queue_new (RsOpenRuns *runs, RsChoices *choices, RsSelection *selection,
                                RsErrors *errors);

/* `paths` ends in NULL. `page`, which may be NULL, is passed on to "opened". */
void rs_load_queue_open (RsLoadQueue *self, const char *const *paths, const char *page);
/* Reads the document's run again, as its files are now. */
void rs_load_queue_reload (RsLoadQueue *self, RsDocument *document);
/* Opens what the document's files hold now as a second run, and keeps the document as it is. */
void rs_load_queue_open_anew (RsLoadQueue *self, RsDocument *document);
void rs_load_queue_cancel (RsLoadQueue *self);

/* The files that nothing may overwrite: those of the open runs, and those that failed to load. */
GPtrArray *rs_load_queue_list_inputs (RsLoadQueue *self);

gboolean rs_load_queue_is_busy (RsLoadQueue *self);
/* Call these two only while the queue is busy. They give the fraction that is done, and a text such
 * as "Opening 3 files…", which the caller frees with g_free. */
double rs_load_queue_get_progress (RsLoadQueue *self);
char *rs_load_queue_describe (RsLoadQueue *self);
