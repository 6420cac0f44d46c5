/* The bars under the header: progress with Cancel, errors, and an
 * offer to reload a file that was rewritten. Loading goes through here, since each bar is about
 * it. Emits "opened" (const char *page) after runs were added. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/workspace.h"

/* Marks the recent files that are runs, since choosers add exports too. */
#define RS_RECENT_GROUP "rankscope"

#define RS_TYPE_NOTICES (rs_notices_get_type ())
G_DECLARE_FINAL_TYPE (RsNotices, rs_notices, RS, NOTICES, GtkBox)

void rs_notices_attach (RsNotices *self, RsWorkspace *workspace);

/* Requests wait their turn. `paths` ends in NULL; `page` is passed on to "opened". */
void rs_notices_open (RsNotices *self, const char *const *paths, const char *page);
/* Reads the run again in its place, with one more REGION=PART rule unless that is NULL. */
void rs_notices_reload (RsNotices *self, RsDocument *document, const char *class_rule);
gboolean rs_notices_is_loading (RsNotices *self);
void rs_notices_cancel (RsNotices *self);

void rs_notices_show_error (RsNotices *self, const char *message);
