/* One report, as its reader finds it: a tree of timers that have either statistics over the ranks
 * or values for each rank. rs_timers_add_run works out the own times, the breakdown and the
 * efficiencies from it, in the same way for every format. */
#pragma once

#include <math.h>

#include "core/formats/reading.h"
#include "core/formats/timer-reports/time-classes.h"

typedef enum {
  RS_TIMER_TIME,
  RS_TIMER_OWN_TIME, /* only where the report prints it */
  RS_TIMER_CALLS,
  RS_TIMER_FLOP,
  RS_TIMER_MESSAGES,
  RS_TIMER_BYTES,
  RS_TIMER_REDUCTIONS,
  RS_TIMER_CYCLES,
  RS_N_TIMER_VALUES,
} RsTimerValue;

#define RS_UNKNOWN_STATISTICS ((RsStatistics){ NAN, NAN, NAN, NAN })

typedef struct _RsTimer RsTimer;

struct _RsTimer {
  const char *noun; /* this and the next three as in RsIntervalSpec */
  const char *name;
  const char *source;
  guint line;
  RsTimeClass class;
  RsStatistics values[RS_N_TIMER_VALUES]; /* NaN until they are set */

  /* These five are as in RsInterval. If either of the first two is set, the own time is not worked
   * out from the children. */
  gboolean hides_callees;
  gboolean children_overlap;
  gboolean counted_elsewhere;
  gboolean is_repeat;
  guint rank_group;
  /* Its time covers the calls from all its callers, so it may exceed its parent's. */
  gboolean has_other_callers;

  RsTimer *parent;
  RsTimer *first_child, *last_child, *next_sibling;
  guint level;
  guint interval; /* once the run is being built */
};

typedef struct {
  char *id;
  const char *label; /* untranslated, or NULL */
  char *value;
  RsFactFlags flags;
} RsTimerFact;

#define RS_MAX_TIMER_STEP_COLUMNS 2

typedef struct {
  double number; /* as the program counts */
  double values[RS_MAX_TIMER_STEP_COLUMNS];
} RsTimerStep;

typedef struct {
  RsTimer *root;
  guint number;     /* in its log */
  guint n_phases;   /* how many reports were joined into it, or 0 */
  guint launch;     /* equal for reports that follow the same banner */
  guint rank_count; /* 0 when unknown */
  RsRankGroup rank_groups[RS_MAX_RANK_GROUPS];
  guint n_rank_groups;
  gboolean is_whole; /* its last line was found */
  GError *error;     /* a limit was passed, and what followed was ignored */

  const char *no_efficiency_reason; /* untranslated; NULL if the classes give an efficiency */
  const char *time_caveat;          /* untranslated, or NULL */
  /* The figures that the report itself states for the whole run, or NaN. Their meanings are
   * untranslated. */
  double efficiency, load_balance;
  const char *efficiency_meaning, *load_balance_meaning;
  double n_time_steps; /* how many time steps were timed, or NaN */
  /* The user set that number. This is FALSE for a minimisation, which runs until it converges. */
  gboolean steps_were_chosen;

  GPtrArray *facts;             /* RsTimerFact */
  GArray *steps;                /* RsTimerStep, or NULL */
  const RsMetric *step_columns; /* up to RS_MAX_TIMER_STEP_COLUMNS; an unused one has no id */

  /* Private. */
  GStringChunk *strings;
  GHashTable *timers;
  GPtrArray *warnings;
  GArray *rank_values;
  GTree *hosts;
} RsTimers;

RsTimers *rs_timers_new (const char *root_name, RsTimeClass root_class);
void rs_timers_free (RsTimers *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTimers, rs_timers_free)

/* Returns the child of that name, adding it with that class if it is new. It never returns NULL:
 * when a limit is passed, it sets `error` and returns the parent. */
RsTimer *rs_timers_get (RsTimers *self, RsTimer *parent, const char *name, RsTimeClass class);
/* NULL when there is none. */
RsTimer *rs_timers_find (const RsTimers *self, const RsTimer *parent, const char *name);
/* Walks in pre-order from the root, and ends in NULL. */
RsTimer *rs_timer_next (const RsTimer *self);

#define RS_FOR_EACH_TIMER_IN(parent, child)                                                        \
  for (RsTimer * (child) = (parent)->first_child; (child) != NULL; (child) = (child)->next_sibling)

/* A copy that lasts as long as the timers. */
const char *rs_timers_keep (RsTimers *self, const char *text);

/* Adds a value for one rank; values for the same timer and rank are summed. Once this is called,
 * every rank needs a time for the root, and the timers' statistics are ignored. Only their sums are
 * still used, for timers that have no values by rank. */
void rs_timers_add_on_rank (RsTimers *self, RsTimer *timer, int rank, RsTimerValue which,
                            double value);
void rs_timers_set_host (RsTimers *self, int rank, const char *host);

/* A translated sentence. */
void rs_timers_warn (RsTimers *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

GPtrArray *rs_timer_facts_new (void);
/* Replaces any fact of that id. A value that is NULL, empty or NaN sets nothing. */
void rs_timer_facts_set (GPtrArray *facts, const char *id, const char *label, const char *value,
                         RsFactFlags flags);
void rs_timer_facts_set_number (GPtrArray *facts, const char *id, const char *label, double value,
                                RsFactFlags flags);
void rs_timer_facts_set_all (GPtrArray *facts, const GPtrArray *others);

/* Fills the builder, and hands the run to the loader. */
gboolean rs_timers_add_run (RsTimers *self, RsReading *reading, RsBuilder *builder, GError **error);
