/* Warns of anything in a trial that makes its figures less reliable than they look. */
#pragma once

#include "core/formats/tau/threads.h"

void rs_tau_warn_of_doubts (const RsTauTrial *trial, const RsTauThreads *threads,
                            RsBuilder *builder);
