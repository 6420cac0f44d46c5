/* What the elements of tauprofile.xml mean: callbacks for GMarkup that fill a trial. */
#pragma once

#include "core/formats/tau/trial.h"

typedef struct _RsTauElements RsTauElements;

/* Its data is an RsTauElements. */
extern const GMarkupParser rs_tau_elements_parser;

RsTauElements *rs_tau_elements_new (RsTauTrial *trial);
void rs_tau_elements_free (RsTauElements *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTauElements, rs_tau_elements_free)

/* If the innermost open element is a `thread`, returns that thread's metadata. Otherwise returns
 * NULL. */
RsTauMetadata *rs_tau_elements_get_metadata (RsTauElements *self, GMarkupParseContext *context);
