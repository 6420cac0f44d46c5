/* Names such as kripke.p8.d2.g32.r1 and mm.x10y1z1.r1: a program, its parameters and a repeat. */
#pragma once

#include "core/model/builder.h"

/* Adds the facts that such a name holds. For any other name, adds nothing and returns FALSE. */
gboolean rs_experiment_name_add_facts (const char *name, guint64 rank_count, RsBuilder *builder);
