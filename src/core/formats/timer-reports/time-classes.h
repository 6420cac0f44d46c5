/* The classes that a timer's own time can count as. The programs do not state a timer's class, so
 * it is guessed from the timer's name. */
#pragma once

#include "core/model/metric.h"

/* The order is that of the breakdown. */
typedef enum {
  RS_TIME_COMPUTATION,
  RS_TIME_MIXED, /* computation and messages that cannot be told apart */
  RS_TIME_GPU,
  RS_TIME_COMMUNICATION,
  RS_TIME_WAITING,
  RS_TIME_OVERHEAD,
  RS_TIME_IO,
  RS_N_TIME_CLASSES,
  RS_TIME_UNATTRIBUTED = RS_N_TIME_CLASSES, /* in no part */
} RsTimeClass;

extern const RsMetric rs_time_parts[RS_N_TIME_CLASSES];

typedef struct {
  RsTimeClass class;
  /* Separated by "|". Each matches a whole name, and may start or end with a "*" for any text. */
  const char *patterns;
} RsTimeRule;

/* The class of the first rule that matches. The last rule must have the pattern "*". */
RsTimeClass rs_time_class_of (const RsTimeRule *rules, const char *name);
