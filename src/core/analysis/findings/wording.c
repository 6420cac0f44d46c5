#include "core/analysis/findings/wording.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/analysis/findings/phrases.h"
#include "core/base/text.h"

#define LONGEST_NAME 60
#define LONGEST_BRIEF_LIST 56
#define MOST_HOSTS 8
/* A smaller share of a stake is not worth a sentence. */
#define WORTH_SAYING 0.1
/* Idle time sets a stake apart from the times in the tree, so even a little of it is mentioned. */
#define IDLE_WORTH_SAYING 0.01

static const struct {
  const char *id;
  const char *title;
} kinds[] = {
  [RS_FINDING_LOAD_IMBALANCE] = { "load_imbalance", N_ ("Load imbalance") },
  [RS_FINDING_COMMUNICATION] = { "communication", N_ ("Communication") },
  [RS_FINDING_WAITING] = { "waiting", N_ ("Waiting") },
  [RS_FINDING_REPEATED_WORK] = { "repeated_work", N_ ("Repeated work") },
  [RS_FINDING_IO] = { "io", N_ ("Input and output") },
  [RS_FINDING_THREADING] = { "threading", N_ ("Thread synchronization") },
  [RS_FINDING_SERIAL_WORK] = { "serial_work", N_ ("Idle threads") },
  [RS_FINDING_OVERHEAD] = { "overhead", N_ ("Overhead") },
  [RS_FINDING_PROFILER_COST] = { "profiler_cost", N_ ("Cost of profiling") },
  [RS_FINDING_GPU_COPIES] = { "gpu_copies", N_ ("GPU copies") },
  [RS_FINDING_GPU_OVERHEAD] = { "gpu_overhead", N_ ("GPU overhead") },
  [RS_FINDING_GPU_IDLE] = { "gpu_idle", N_ ("Idle GPUs") },
  [RS_FINDING_OUTLYING_STEPS] = { "outlying_steps", N_ ("Outlying steps") },
  [RS_FINDING_CLOCK_OFFSET] = { "clock_offset", N_ ("Clocks disagree") },
};

const char *
rs_finding_kind_id (RsFindingKind kind)
{
  return kinds[kind].id;
}

const char *
rs_finding_title (const RsFinding *self)
{
  if (rs_routine_starts_or_ends (self->routine))
    return _ ("Start-up and shutdown");
  if (self->routine == RS_ROUTINE_GPU_LAUNCH)
    return _ ("Launching GPU work");
  return self->routine == RS_ROUTINE_GPU_WAIT ? _ ("Waiting for the GPU")
                                              : _ (kinds[self->kind].title);
}

const char *
rs_severity_id (RsSeverity severity)
{
  static const char *const ids[] = { N_ ("minor"), N_ ("notable"), N_ ("serious") };
  return ids[severity];
}

const char *
rs_severity_label (RsSeverity severity)
{
  return _ (rs_severity_id (severity));
}

/* A brief list that would be too long names only the first region, and ends in "and elsewhere". */
static char *
list_places (const RsFinding *self, const RsRun *run, gboolean is_brief)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->n_places; i++)
    g_ptr_array_add (names, rs_phrase_own_code (run, self->places[i]));
  char *list = rs_phrase_list (names);
  gboolean is_cut = is_brief && names->len > 1 && g_utf8_strlen (list, -1) > LONGEST_BRIEF_LIST;
  if (is_cut)
    g_ptr_array_set_size (names, 1);
  if (!is_cut && self->n_other_places == 0)
    return list;
  g_free (list);
  /* Translators: ends a list of regions. */
  g_ptr_array_add (names, g_strdup (_ ("elsewhere")));
  return rs_phrase_list (names);
}

/* Whether the finding lies in a root that the reader made up, and that is no function of the
 * program. */
static gboolean
is_whole_run (const RsFinding *self, const RsRun *run)
{
  const RsInterval *root = &run->intervals[0];
  return self->interval == 0 && self->n_places == 1 && root->source == NULL && root->part == NULL;
}

static char *
place_of (const RsFinding *self, const RsRun *run, gboolean is_brief)
{
  if (self->is_at_one_line) {
    g_autofree char *source = rs_text_shorten (run->intervals[self->interval].source, LONGEST_NAME);
    return g_strdup_printf (_ ("the many intervals at %s:%u"), source,
                            run->intervals[self->interval].line);
  }
  if (self->n_places == 0) {
    g_autofree char *name = rs_phrase_name (run, self->interval);
    return self->interval == 0 ? g_strdup (_ ("many small places"))
                               : g_strdup_printf (_ ("many small places within %s"), name);
  }
  if (is_whole_run (self, run))
    return g_strdup (self->factor > 0 && run->n_steps > 1 && self->ranks == NULL
                         ? _ ("an average step")
                         : _ ("the run as a whole"));
  g_autofree char *list = list_places (self, run, is_brief);
  if (self->caller == 0 || (is_brief && self->routine == RS_ROUTINE_NONE))
    return g_steal_pointer (&list);
  g_autofree char *caller = rs_phrase_name (run, self->caller);
  /* Translators: some regions, then the one that calls them. */
  return g_strdup_printf (self->has_other_callers ? _ ("%s, mostly under %s") : _ ("%s, under %s"),
                          list, caller);
}

static char *
state_clocks (const RsFinding *self, const RsRun *run)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new_with_free_func (g_free);
  for (guint slot = 0; slot < run->n_slots; slot++) {
    const char *host = run->ranks[slot].host;
    if (!rs_rank_set_has (self->ranks, slot) || host == NULL ||
        !g_hash_table_add (seen, (gpointer) host) || g_hash_table_size (seen) > MOST_HOSTS)
      continue;
    g_autofree char *name = rs_text_shorten (host, LONGEST_NAME);
    double offset = rs_run_stored_value (run, self->metric, 0, slot);
    g_ptr_array_add (
        hosts, g_strdup_printf ("%s (%s)", name, rs_format_change (offset, RS_UNIT_SECONDS).text));
  }
  guint n = g_hash_table_size (seen);
  g_autofree char *list = rs_phrase_partial_list (hosts, n - hosts->len);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The clock of %u host is off: %s.",
                                       "The clocks of %u hosts are off: %s.", n),
                          n, list);
}

static char *
state_idle_gpus (const RsFinding *self, const RsRun *run)
{
  RsShortText whole = rs_phrase_time (run, self->time / self->share);
  if (self->gpu.n_devices == 1)
    return g_strdup_printf (_ ("The GPU stands idle: it computes for %s of the run's %s."),
                            rs_phrase_time (run, self->gpu.kernels).text, whole.text);
  return g_strdup_printf (_ ("The GPUs stand idle: each computes for %s of the run's %s."),
                          rs_phrase_time (run, self->gpu.kernels).text, whole.text);
}

/* Translators: in these, the first %s is a time and the second is where it is spent. */
static char *
state_by_routine (const RsFinding *self, const char *time, const char *place)
{
  if (rs_routine_starts_or_ends (self->routine))
    return g_strdup_printf (_ ("Starting and ending the run takes %s in %s."), time, place);
  if (self->routine == RS_ROUTINE_JOIN)
    return g_strdup_printf (_ ("Threads finish at different times, which costs %s in %s."), time,
                            place);
  if (self->kind == RS_FINDING_THREADING && self->routine != RS_ROUTINE_BARRIER &&
      self->routine != RS_ROUTINE_LOCK)
    return g_strdup_printf (_ ("Managing and synchronizing threads takes %s in %s."), time, place);
  if (self->routine == RS_ROUTINE_GPU_LAUNCH)
    return g_strdup_printf (_ ("The host spends %s on launching GPU work in %s."), time, place);
  if (self->routine == RS_ROUTINE_GPU_WAIT)
    return g_strdup_printf (_ ("The host waits %s for the GPU in %s."), time, place);
  if (self->routine == RS_ROUTINE_PROBE)
    return g_strdup_printf (_ ("Waiting for messages takes %s in %s."), time, place);
  if (self->kind == RS_FINDING_COMMUNICATION && rs_routine_exchanges (self->routine))
    return g_strdup_printf (_ ("Exchanging messages takes %s in %s."), time, place);
  return NULL;
}

static char *
state (const RsFinding *self, const RsRun *run, const char *time, const char *place)
{
  char *sentence = state_by_routine (self, time, place);
  if (sentence != NULL)
    return sentence;
  switch (self->kind) {
  case RS_FINDING_LOAD_IMBALANCE:
    return g_strdup_printf (_ ("Uneven work costs %s in %s."), time, place);
  case RS_FINDING_COMMUNICATION:
    return g_strdup_printf (_ ("Communication takes %s in %s."), time, place);
  case RS_FINDING_WAITING:
    return g_strdup_printf (_ ("Ranks wait %s for each other in %s."), time, place);
  case RS_FINDING_REPEATED_WORK:
    return g_strdup_printf (_ ("Ranks repeat each other's work for %s in %s."), time, place);
  case RS_FINDING_IO:
    return g_strdup_printf (_ ("Reading and writing cost %s in %s."), time, place);
  case RS_FINDING_THREADING:
    return g_strdup_printf (_ ("Threads wait %s for each other in %s."), time, place);
  case RS_FINDING_SERIAL_WORK:
    return g_strdup_printf (_ ("Threads stand idle for %s while the master works in %s."), time,
                            place);
  case RS_FINDING_OVERHEAD:
    return g_strdup_printf (_ ("Overhead takes %s in %s."), time, place);
  case RS_FINDING_PROFILER_COST:
    return g_strdup_printf (_ ("The profiler spends about %s on timing tiny calls of %s."), time,
                            place);
  case RS_FINDING_GPU_COPIES:
    return g_strdup_printf (_ ("Copying data for the GPU takes %s in %s."), time, place);
  case RS_FINDING_GPU_OVERHEAD:
    return g_strdup_printf (_ ("The GPU spends %s outside kernels and copies in %s."), time, place);
  case RS_FINDING_GPU_IDLE:
    return state_idle_gpus (self, run);
  case RS_FINDING_OUTLYING_STEPS:
    return g_strdup_printf (
        g_dngettext (
            GETTEXT_PACKAGE, "%u step is far slower than the rest: step %u takes %s the median.",
            "%u steps are far slower than the rest: step %u takes %s the median.", self->n_steps),
        self->n_steps, self->worst_step + 1, rs_format (self->factor, RS_UNIT_FACTOR).text);
  case RS_FINDING_CLOCK_OFFSET:
    break;
  }
  return state_clocks (self, run);
}

/* Who takes longer, as a sentence. */
static char *
state_lead (const RsFinding *self, const RsRun *run, const char *place)
{
  g_autofree char *lead = rs_phrase_lead (self->factor, self->ranks_differ);
  if (self->ranks == NULL)
    return g_strdup_printf (_ ("The busiest rank spends %s in %s."), lead, place);
  g_autofree char *ranks = rs_phrase_ranks (run, self->ranks);
  gboolean is_one = self->ranks->n_chosen == 1;
  if (self->only_these_ranks)
    return g_strdup_printf (
        is_one ? _ ("Only rank %s works in %s.") : _ ("Only ranks %s work in %s."), ranks, place);
  return g_strdup_printf (is_one ? _ ("Rank %s spends %s in %s.") : _ ("Ranks %s spend %s in %s."),
                          ranks, lead, place);
}

/* A sentence that ends in an abbreviated name needs no second full stop. */
static char *
with_one_stop (char *sentence)
{
  if (g_str_has_suffix (sentence, "..") && !g_str_has_suffix (sentence, "..."))
    sentence[strlen (sentence) - 1] = '\0';
  return sentence;
}

/* Takes the sentence. */
static void
add_sentence (GString *text, char *sentence)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", with_one_stop (sentence));
  g_free (sentence);
}

static void
add_ranks (GString *text, const RsFinding *self, const RsRun *run)
{
  g_autofree char *ranks = rs_phrase_ranks (run, self->ranks);
  g_autofree char *lead = rs_phrase_lead (self->factor, self->ranks_differ);
  gboolean is_one = self->ranks->n_chosen == 1;
  if (self->only_these_ranks)
    add_sentence (text, g_strdup_printf (is_one ? _ ("Only rank %s does this.")
                                                : _ ("Only ranks %s do this."),
                                         ranks));
  else
    add_sentence (text, g_strdup_printf (is_one ? _ ("Rank %s takes %s.") : _ ("Ranks %s take %s."),
                                         ranks, lead));
}

static void
add_symptom (GString *text, const RsFinding *self, const RsRun *run)
{
  if (self->polling != NULL) {
    g_autofree char *loop = rs_phrase_name (run, self->polling->loop);
    g_autofree char *poll = rs_phrase_name (run, self->polling->poll);
    add_sentence (text,
                  g_strdup_printf (_ ("Waiting ranks spin in %s, with %s calls of %s per rank."),
                                   loop, rs_phrase_count (self->polling->polls).text, poll));
  } else if (self->symptom > 0) {
    g_autofree char *name = rs_phrase_name (run, self->symptom);
    add_sentence (text, g_strdup_printf (_ ("The others wait in %s."), name));
  }
}

/* Says what the stake consists of. */
static void
add_makeup (GString *text, const RsFinding *self, const RsRun *run)
{
  if (self->kind == RS_FINDING_OUTLYING_STEPS) {
    if (self->step_part != NULL)
      add_sentence (text, g_strdup_printf (_ ("Most of the extra time is in “%s”."),
                                           rs_metric_label (self->step_part)));
    return;
  }
  const char *operation =
      self->kind == RS_FINDING_GPU_OVERHEAD ? self->gpu.costliest : self->operation;
  if (operation != NULL)
    add_sentence (text, g_strdup_printf (_ ("The main operation is “%s”."), _ (operation)));
  RsShortText waiting = rs_phrase_time (run, self->waiting);
  if (self->waiting > WORTH_SAYING * self->time && self->wait_state != NULL)
    add_sentence (text, g_strdup_printf (_ ("%s of the total is measured waiting, mainly “%s”."),
                                         waiting.text, rs_metric_label (self->wait_state)));
  else if (fmin (self->waiting, self->time - self->waiting) > WORTH_SAYING * self->time)
    add_sentence (text,
                  g_strdup_printf (_ ("%s of the total is waiting for late ranks, and the rest is "
                                      "transfer."),
                                   waiting.text));
  if (self->explained > WORTH_SAYING * self->time)
    add_sentence (text,
                  g_strdup_printf (_ ("Another %s spent here is counted under load imbalance."),
                                   rs_phrase_time (run, self->explained).text));
}

static void
add_idle_workers (GString *text, const RsFinding *self, const RsRun *run)
{
  if (self->idle_workers <= IDLE_WORTH_SAYING * self->time)
    return;
  add_sentence (
      text,
      g_strdup_printf (self->kind == RS_FINDING_SERIAL_WORK
                           ? _ ("Another %s of idle time is counted under other losses.")
                           : _ ("This includes %s in which worker threads stand idle meanwhile."),
                       rs_phrase_time (run, self->idle_workers).text));
}

/* Whether the finding's factor holds for all its regions together. In a run of statistics, it is
 * that of the first region alone. */
static gboolean
has_lead_in_all_places (const RsFinding *self, const RsRun *run)
{
  return self->kind == RS_FINDING_LOAD_IMBALANCE && self->factor > 0 &&
         (!run->has_only_statistics || self->n_places + self->n_other_places == 1);
}

char *
rs_finding_describe (const RsFinding *self, const RsRun *run)
{
  GString *text = g_string_new (NULL);
  g_autofree char *place = place_of (self, run, FALSE);
  gboolean has_lead = has_lead_in_all_places (self, run);
  add_sentence (text, has_lead ? state_lead (self, run, place)
                               : state (self, run, rs_phrase_time (run, self->time).text, place));
  if (!has_lead && self->kind == RS_FINDING_LOAD_IMBALANCE && self->factor > 0) {
    g_autofree char *first = rs_phrase_own_code (run, self->interval);
    add_sentence (text, state_lead (self, run, first));
  }
  add_idle_workers (text, self, run);
  add_makeup (text, self, run);
  if (!has_lead && self->ranks != NULL && self->factor > 0)
    add_ranks (text, self, run);
  add_symptom (text, self, run);
  if (self->is_lower_bound)
    add_sentence (
        text,
        g_strdup (_ ("Shorter timers of this kind are left out, since they may lie within it.")));
  return g_string_free (text, FALSE);
}

char *
rs_finding_summarise (const RsFinding *self, const RsRun *run)
{
  g_autofree char *place = place_of (self, run, TRUE);
  g_autofree char *stake = g_strdup_printf ("%s (%s)", rs_phrase_time (run, self->time).text,
                                            rs_phrase_share (self->share).text);
  if (!has_lead_in_all_places (self, run))
    return with_one_stop (state (self, run, stake, place));
  g_autofree char *lead = rs_phrase_lead (self->factor, self->ranks_differ);
  if (self->ranks == NULL && self->interval == 0 && run->n_steps > 1)
    return g_strdup_printf (_ ("Uneven work costs %s: a step's busiest rank takes %s."), stake,
                            lead);
  if (self->ranks == NULL)
    return g_strdup_printf (_ ("Uneven work in %s costs %s: the busiest rank takes %s."), place,
                            stake, lead);
  g_autofree char *ranks = rs_phrase_ranks (run, self->ranks);
  if (is_whole_run (self, run))
    return g_strdup_printf (self->ranks->n_chosen == 1
                                ? _ ("Uneven work costs %s: rank %s takes %s.")
                                : _ ("Uneven work costs %s: ranks %s take %s."),
                            stake, ranks, lead);
  return g_strdup_printf (self->ranks->n_chosen == 1
                              ? _ ("Uneven work in %s costs %s: rank %s takes %s.")
                              : _ ("Uneven work in %s costs %s: ranks %s take %s."),
                          place, stake, ranks, lead);
}
