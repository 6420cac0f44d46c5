/* The metrics that come from the event logs. The i-th time in the same list of every rank that
 * has the interval belongs to the same operation. */
#include "core/formats/dvm/metrics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* One list of times from each rank that has an interval. */
typedef struct {
  guint n_ranks;
  guint *slots;
  const double **times;
  guint shortest, longest;
} Lists;

static Lists
lists_new (const RsDvmTree *tree)
{
  return (Lists){ .slots = g_new (guint, tree->ranks->len),
                  .times = g_new (const double *, tree->ranks->len) };
}

static void
lists_clear (Lists *self)
{
  g_free (self->slots);
  g_free (self->times);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lists, lists_clear)

static void
gather (Lists *self, const RsDvmTree *tree, guint interval, RsDvmKind kind, RsDvmMoment moment)
{
  const guint *ordinals = tree->ordinals + (gsize) interval * tree->ranks->len;
  self->n_ranks = self->longest = 0;
  self->shortest = G_MAXUINT;
  for (guint slot = 0; slot < tree->ranks->len; slot++) {
    if (ordinals[slot] == 0)
      continue;
    guint length = 0;
    self->slots[self->n_ranks] = slot;
    self->times[self->n_ranks++] = rs_dvm_rank_event_times (
        rs_dvm_tree_rank (tree, slot), ordinals[slot] - 1, kind, moment, &length);
    self->shortest = MIN (self->shortest, length);
    self->longest = MAX (self->longest, length);
  }
}

static gboolean
lacks_a_start (const Lists *starts)
{
  for (guint rank = 0; rank < starts->n_ranks; rank++)
    for (guint i = 0; i < starts->shortest; i++)
      if (starts->times[rank][i] == -INFINITY)
        return TRUE;
  return FALSE;
}

static const char *
find_conflict (Lists *lists, const RsDvmTree *tree, guint interval, RsDvmKind kind)
{
  guint lengths[RS_DVM_N_MOMENTS];
  for (guint moment = 0; moment < RS_DVM_N_MOMENTS; moment++) {
    gather (lists, tree, interval, kind, moment);
    if (lists->shortest != lists->longest)
      return _ ("the ranks logged different numbers of operations");
    lengths[moment] = lists->shortest;
    if (moment == RS_DVM_WAIT_STARTED && lacks_a_start (lists))
      return _ ("a wait has no start");
  }
  if (lengths[RS_DVM_CALL_ENTERED] != lengths[RS_DVM_CALL_LEFT] ||
      lengths[RS_DVM_WAIT_ENTERED] != lengths[RS_DVM_WAIT_LEFT])
    return _ ("some operations have no logged start or end");
  return NULL;
}

char *
rs_dvm_find_event_conflict (const RsDvmTree *tree)
{
  g_auto (Lists) lists = lists_new (tree);
  for (guint interval = 0; interval < tree->n_intervals; interval++) {
    for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++) {
      const char *conflict = find_conflict (&lists, tree, interval, kind);
      if (conflict != NULL)
        return g_strdup_printf (_ ("in interval %u %s"), interval, conflict);
    }
  }
  return NULL;
}

static double
latest (const Lists *lists, guint operation)
{
  double time = -INFINITY;
  for (guint rank = 0; rank < lists->n_ranks; rank++)
    time = lists->times[rank][operation] > time ? lists->times[rank][operation] : time;
  return time;
}

/* One interval's values, in the metric for one kind of operation and in the total over all
 * kinds. */
typedef struct {
  double *of_kind;
  double *total;
} Rows;

static gboolean
find_rows (Rows *rows, const RsDvmMetrics *self, gsize first, RsDvmKind kind, RsDvmAspect aspect)
{
  double *of_kind = rs_builder_values (self->builder, self->of_kind[kind][aspect]);
  double *total = rs_builder_values (self->builder, self->general[rs_dvm_event_total (aspect)]);
  if (of_kind == NULL || total == NULL)
    return FALSE;
  *rows = (Rows){ of_kind + first, total + first };
  return TRUE;
}

static void
add_seconds (const Rows *rows, guint slot, double seconds)
{
  rows->of_kind[slot] += seconds;
  rows->total[slot] += seconds;
}

/* For each operation, adds how much earlier than the last rank each rank was. */
static void
add_time_before_last_rank (const Rows *rows, const Lists *lists)
{
  for (guint i = 0; i < lists->shortest; i++) {
    double last = latest (lists, i);
    for (guint rank = 0; rank < lists->n_ranks; rank++)
      add_seconds (rows, lists->slots[rank], last - lists->times[rank][i]);
  }
}

/* For each operation, adds the time from the last rank's start to each rank's wait. */
static void
add_overlaps (const Rows *rows, const Lists *waits, const Lists *starts)
{
  for (guint i = 0; i < waits->shortest; i++) {
    double started = latest (starts, i);
    for (guint rank = 0; isfinite (started) && rank < waits->n_ranks; rank++)
      if (waits->times[rank][i] > started)
        add_seconds (rows, waits->slots[rank], waits->times[rank][i] - started);
  }
}

void
rs_dvm_store_event_values (const RsDvmMetrics *self, const RsDvmTree *tree)
{
  g_auto (Lists) lists = lists_new (tree);
  g_auto (Lists) starts = lists_new (tree);
  for (guint interval = 0; interval < tree->n_intervals; interval++) {
    gsize first = (gsize) interval * tree->ranks->len;
    for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++) {
      for (guint moment = 0; moment < RS_DVM_WAIT_STARTED; moment++) {
        gather (&lists, tree, interval, kind, moment);
        gboolean left = moment == RS_DVM_CALL_LEFT || moment == RS_DVM_WAIT_LEFT;
        Rows rows;
        if (lists.shortest == 0 ||
            !find_rows (&rows, self, first, kind, left ? RS_DVM_KIND_VARIATION : RS_DVM_KIND_SYNC))
          continue;
        add_time_before_last_rank (&rows, &lists);
        if (moment == RS_DVM_WAIT_ENTERED &&
            find_rows (&rows, self, first, kind, RS_DVM_KIND_OVERLAP)) {
          gather (&starts, tree, interval, kind, RS_DVM_WAIT_STARTED);
          add_overlaps (&rows, &lists, &starts);
        }
      }
    }
  }
}

void
rs_dvm_store_unknown_event_values (const RsDvmMetrics *self, const RsDvmTree *tree)
{
  gsize n_values = (gsize) tree->n_intervals * tree->ranks->len;
  for (guint kind = 0; kind < RS_DVM_N_KINDS; kind++) {
    for (guint aspect = RS_DVM_KIND_SYNC; aspect < RS_DVM_N_ASPECTS; aspect++) {
      Rows rows;
      if (!find_rows (&rows, self, 0, kind, aspect))
        return;
      for (gsize i = 0; i < n_values; i++)
        rows.of_kind[i] = rows.total[i] = NAN;
    }
  }
}
