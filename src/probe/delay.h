/* A fixed amount of work, so that anything that slows the processor shows as time. */
#pragma once

#include "probe/clocks.h"

typedef void (*RsDelayFunc) (guint64 count, gpointer data);

/* Runs `count` iterations of a busy loop. */
void rs_delay_spin (guint64 count, gpointer data);

/* The count that makes `delay` last that long when nothing disturbs it, or 0 when the clock does
 * not advance. `delay` gets the clock's data. */
guint64 rs_delay_calibrate (const RsClock *clock, RsDelayFunc delay, double seconds);
