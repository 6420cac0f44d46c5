/* Reads a rank's event log, and sorts its times into lists by interval, kind and moment. */
#include "core/formats/dvm/block.h"

#include <glib/gi18n-lib.h>

#define MAX_EVENTS 100000000
#define MAX_EVENT_SIZE 26
#define MAX_CODE 40
#define LEAVING 20
#define LISTS_PER_RECORD ((gsize) RS_DVM_N_KINDS * RS_DVM_N_MOMENTS)

enum {
  PHASE_CALL = 1,
  PHASE_START,
  PHASE_WAIT,
  N_PHASES
};

typedef struct {
  guint64 handle;
  double time;
  guint record;
  guint8 kind, phase, leaving;
} Event;

static gboolean
read_event (RsDvmBlock *block, guint size, Event *event, GError **error)
{
  guint64 offset = block->cursor->offset;
  guint8 spare[MAX_EVENT_SIZE];
  const guint8 *bytes = rs_dvm_cursor_borrow (block->cursor, spare, size, error);
  if (bytes == NULL)
    return FALSE;
  RsDvmFields fields = { bytes, block->rank };
  int code = rs_dvm_take_short (&fields);
  gint64 ordinal = rs_dvm_take_long (&fields);
  if (G_UNLIKELY (code < 1 || code > MAX_CODE))
    return rs_dvm_expect (code, 1, MAX_CODE, offset, _ ("the event's code"), error);
  if (G_UNLIKELY (ordinal < 1 || ordinal > block->n_records))
    return rs_dvm_expect (ordinal, 1, block->n_records, offset, _ ("the event's interval"), error);
  event->record = (guint) ordinal - 1;
  event->kind = code % LEAVING / N_PHASES;
  event->phase = code % N_PHASES;
  event->leaving = code > LEAVING;
  event->handle = rs_dvm_take_pointer (&fields);
  event->time = rs_dvm_take_double (&fields);
  return TRUE;
}

static gsize
list_index (guint record, RsDvmKind kind, RsDvmMoment moment)
{
  return record * LISTS_PER_RECORD + (gsize) kind * RS_DVM_N_MOMENTS + moment;
}

static gboolean
is_listed (const Event *event)
{
  return event->phase == PHASE_CALL || event->phase == PHASE_WAIT;
}

static gboolean
enters_wait (const Event *event)
{
  return event->phase == PHASE_WAIT && !event->leaving;
}

static gsize
own_list (const Event *event)
{
  RsDvmMoment entered = event->phase == PHASE_CALL ? RS_DVM_CALL_ENTERED : RS_DVM_WAIT_ENTERED;
  return list_index (event->record, event->kind, entered + event->leaving);
}

static gsize
start_list (const Event *event)
{
  return list_index (event->record, event->kind, RS_DVM_WAIT_STARTED);
}

static int
compare_operations (gconstpointer a, gconstpointer b)
{
  const Event *left = a;
  const Event *right = b;
  if (left->kind != right->kind)
    return left->kind - right->kind;
  return (left->handle > right->handle) - (left->handle < right->handle);
}

/* A counting sort. `events` is oldest first. */
static gboolean
sort_into_lists (RsDvmRank *rank, Event *events, gsize n_events, GError **error)
{
  gsize n_lists = rank->records.n * LISTS_PER_RECORD;
  guint *ends = rank->event_list_ends = rs_try_alloc (n_lists, sizeof (guint), error);
  if (ends == NULL)
    return FALSE;
  for (const Event *event = events; event < events + n_events; event++) {
    ends[own_list (event)] += is_listed (event);
    ends[start_list (event)] += enters_wait (event);
  }
  guint total = 0;
  for (gsize list = 0; list < n_lists; list++) {
    guint length = ends[list];
    ends[list] = total;
    total += length;
  }
  double *times = rank->event_times = rs_try_alloc (total, sizeof (double), error);
  if (times == NULL)
    return FALSE;

  g_autoptr (GTree) latest_starts = g_tree_new (compare_operations);
  for (Event *event = events; event < events + n_events; event++) {
    if (is_listed (event))
      times[ends[own_list (event)]++] = event->time;
    else if (event->phase == PHASE_START && event->leaving)
      g_tree_insert (latest_starts, event, event);
    if (enters_wait (event)) {
      const Event *start = g_tree_lookup (latest_starts, event);
      times[ends[start_list (event)]++] = start != NULL ? start->time : -INFINITY;
    }
  }
  return TRUE;
}

gboolean
rs_dvm_read_events (RsDvmBlock *block, GError **error)
{
  RsDvmRank *rank = block->rank;
  guint size = 10 + rank->machine.long_size + rank->machine.pointer_size;
  if (block->event_bytes % size != 0)
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected an event log of whole %u-byte records, found %.0f bytes"), size,
                    (double) block->event_bytes);
  guint64 n_events = (guint64) block->event_bytes / size;
  if (n_events == 0)
    return TRUE;
  double list_bytes = (double) (rank->records.n * LISTS_PER_RECORD * sizeof (guint));
  if (!rs_check_limit (n_events, MAX_EVENTS, _ ("events on one rank"), error) ||
      !rs_dvm_budget_take (block->cursor->budget, list_bytes + (double) n_events * sizeof (Event),
                           error))
    return FALSE;

  g_autofree Event *events = rs_try_alloc (n_events, sizeof (Event), error);
  if (events == NULL)
    return FALSE;
  for (gsize i = n_events; i-- > 0;)
    if (!read_event (block, size, &events[i], error))
      return FALSE;
  return sort_into_lists (rank, events, n_events, error);
}

const double *
rs_dvm_rank_event_times (const RsDvmRank *self, guint record, RsDvmKind kind, RsDvmMoment moment,
                         guint *n_times)
{
  *n_times = 0;
  if (self->event_list_ends == NULL)
    return NULL;
  gsize list = list_index (record, kind, moment);
  guint first = list > 0 ? self->event_list_ends[list - 1] : 0;
  *n_times = self->event_list_ends[list] - first;
  return self->event_times + first;
}

void
rs_dvm_rank_drop_events (RsDvmRank *self)
{
  g_clear_pointer (&self->event_list_ends, g_free);
  g_clear_pointer (&self->event_times, g_free);
}
