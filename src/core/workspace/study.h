/* Holds the comparison or the scaling study of the ticked runs. The result is worked out on a
 * worker thread, and only on request. It emits "changed" when the result goes out of date, and when
 * a new one is ready. If the runs or choices change meanwhile, the unfinished result is dropped. */
#pragma once

#include "core/workspace/scene.h"

#define RS_TYPE_STUDY (rs_study_get_type ())
G_DECLARE_FINAL_TYPE (RsStudy, rs_study, RS, STUDY, GObject)

RsStudy *rs_study_new (RsSceneKind kind, RsChoices *choices, RsOpenRuns *runs);

/* The result for the present runs and choices, valid until the next "changed". If there is none
 * yet, it starts the work and returns NULL. */
RsScene *rs_study_request (RsStudy *self);
gboolean rs_study_is_busy (RsStudy *self);
