#include "core/formats/timer-reports/petsc-events.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/formats/timer-reports/scan.h"

#define DIGITS "0123456789"
#define NAME_WIDTH 16
#define COUNT_WIDTH 7
#define N_PERCENTAGES 5
#define GROUP_WIDTH 15 /* the width of five percentages in old versions */
/* An event's mean is given only if its relative error cannot exceed this. */
#define MOST_MEAN_ERROR 0.1
/* A dot product or norm that reaches this many flop per second on a rank spends its time on
 * arithmetic, so it does not count as communication. */
#define BUSY_FLOP_RATE 250e6

/* An inner event that takes this share of the outer one's time is the same wait under another name.
 */
#define SAME_WAIT_SHARE 0.8

static const RsTimeRule rules[] = {
  { RS_TIME_WAITING, "VecScatterEnd|SFBcastEnd|SFBcastOpEnd|SFReduceEnd|*Barrier*" },
  { RS_TIME_COMMUNICATION,
    "VecScatterBegin|SFBcastBegin|SFBcastOpBegin|SFReduceBegin|VecDot|VecTDot|VecMDot|VecNorm|"
    "VecReduceComm|BuildTwoSided|BuildTwoSidedF|MatAssemblyBegin|VecAssemblyBegin" },
  { RS_TIME_IO, "*View|*Load" },
  { RS_TIME_MIXED, "*" },
};

/* Reads a number of a fixed shape, such as "0.00e+00", in which 0 stands for any digit. A field
 * that overflows its column touches the next, so spaces cannot be relied on. Returns the text after
 * the number, or NULL. */
static const char *
read_shaped (const char *text, const char *shape, double *value)
{
  char copy[16];
  text = text != NULL ? text + strspn (text, " ") : NULL;
  for (gsize i = 0; text != NULL && shape[i] != '\0'; i++)
    if (text[i] == '\0' || strchr (shape[i] == '0'   ? DIGITS
                                   : shape[i] == '.' ? ".,"
                                   : shape[i] == '+' ? "+-"
                                                     : "e",
                                   text[i]) == NULL)
      return NULL;
  if (text == NULL)
    return NULL;
  g_strlcpy (copy, text, strlen (shape) + 1);
  return rs_scan (copy, "#", value) != NULL ? text + strlen (shape) : NULL;
}

/* Reads a ratio of maximum to minimum. It always has one decimal, which tells where it ends. */
static const char *
read_ratio (const char *text, double *ratio)
{
  text = text != NULL ? text + strspn (text, " ") : NULL;
  gsize length = text != NULL ? strspn (text, DIGITS) : 0;
  if (length == 0 || text[length] == '\0' || !g_ascii_isdigit (text[length + 1]))
    return NULL;
  g_autofree char *copy = g_strndup (text, length + 2);
  return rs_scan (copy, "#", ratio) != NULL ? text + length + 2 : NULL;
}

/* PETSc prints a ratio of 0 when the minimum is 0. */
static RsStatistics
from_ratio (double max, double ratio)
{
  return (RsStatistics){ ratio > 0 ? max / ratio : 0, NAN, max, NAN };
}

/* A row has two groups of five percentages. The first of each group is the event's time, as a share
 * of the whole run's and of the stage's. In old versions each takes three columns, so they may
 * touch, as in "100100100". */
static void
read_percentages (const char *text, double *of_run, double *of_stage)
{
  double first[N_PERCENTAGES];
  const char *rest = rs_scan (text, "# # # # #", first, first + 1, first + 2, first + 3, first + 4);
  gboolean touch = rest == NULL;
  for (guint i = 0; !touch && i < N_PERCENTAGES; i++)
    touch = first[i] > 100;
  if (!touch && (rs_scan (rest, "Multiple") != NULL ||
                 (rs_scan (rest, "#", of_stage) != NULL && *of_stage <= 100))) {
    *of_run = first[0];
  } else if (strlen (text) > GROUP_WIDTH + 4) {
    g_autofree char *run = g_strndup (text, 3);
    g_autofree char *stage = g_strndup (text + GROUP_WIDTH + 1, 3);
    rs_scan (run, "#", of_run);
    *of_stage = NAN;
    rs_scan (stage, "#", of_stage);
  }
}

/* Estimates an event's mean time, which PETSc does not print. The ratio and the two percentages
 * each limit it to a range, allowing for their rounding. Returns the middle of the range that they
 * share, or NaN if that is too wide. */
static double
estimate_mean (const RsTimer *event, double max, double ratio, const char *percentages)
{
  double of_run = NAN;
  double of_stage = NAN;
  if (percentages != NULL)
    read_percentages (percentages, &of_run, &of_stage);
  double run = event->parent->parent->values[RS_TIMER_TIME].mean / 100;
  double stage = event->parent->values[RS_TIMER_TIME].mean / 100;
  double low = fmax (ratio > 0 ? max / (ratio + 0.05) : 0,
                     fmax ((of_run - 0.5) * run, (of_stage - 0.5) * stage));
  double high = fmin (max, fmin ((of_run + 0.5) * run, (of_stage + 0.5) * stage));
  if (!(fabs (high - low) <= 2 * MOST_MEAN_ERROR * low) || low > high * 1.01)
    return NAN;
  return CLAMP ((low + high) / 2, from_ratio (max, ratio).min, max);
}

static void
read_work (const RsTimers *report, RsTimer *event, double time, const char *text)
{
  double time_ratio = 0;
  double flop = 0;
  double flop_ratio = 0;
  double length = 0;
  RsStatistics *values = event->values;
  if (isnan (time))
    text = rs_scan (text, "~");
  else if ((text = read_ratio (text, &time_ratio)) != NULL)
    values[RS_TIMER_TIME] = from_ratio (time, time_ratio);
  text = read_ratio (read_shaped (text, "0.00e+00", &flop), &flop_ratio);
  if (text != NULL && flop > 0)
    values[RS_TIMER_FLOP] = from_ratio (flop, flop_ratio);
  text = read_shaped (text, "0.0e+00", &values[RS_TIMER_MESSAGES].sum);
  text = read_shaped (text, "0.0e+00", &length);
  text = read_shaped (text, "0.0e+00", &values[RS_TIMER_REDUCTIONS].mean);
  values[RS_TIMER_BYTES].sum = values[RS_TIMER_MESSAGES].sum * length;
  if (report->rank_count > 1 && !isnan (values[RS_TIMER_TIME].max))
    values[RS_TIMER_TIME].mean = estimate_mean (event, time, time_ratio, text);
}

/* Reads the count of calls from the start of a row, which holds the name, the count and its ratio.
 * If the count touches the ratio, they are split by column. Returns the length of the name, or
 * -1. */
static gssize
read_count (RsTimers *report, const char *text, gsize length, double *count)
{
  double words[2];
  gssize before_last = rs_scan_columns (text, length, 1, words);
  if (before_last <= 0 || isnan (words[0]))
    return -1;
  const char *last = rs_scan (text + before_last, "");
  gsize last_length = strcspn (last, " \t");
  gssize name_length = rs_scan_columns (text, length, 2, words);
  /* The last word is the ratio alone if it is too short to hold a count too, or if the word before
   * it reaches the end of the count's column. */
  gsize count_end = (gsize) MAX (name_length, NAME_WIDTH) + 1 + COUNT_WIDTH;
  if (name_length > 0 && !isnan (words[0]) &&
      (last_length <= 3 || (gsize) before_last >= count_end)) {
    *count = words[0];
    return name_length;
  }
  count_end = (gsize) MAX (before_last, NAME_WIDTH) + 1 + COUNT_WIDTH;
  gsize start = (gsize) (last - text);
  if (count_end <= start || count_end + 3 > start + last_length)
    return -1;
  g_autofree char *digits = g_strndup (last, count_end - start);
  if (strlen (digits) == COUNT_WIDTH && last_length > COUNT_WIDTH + 4)
    rs_timers_warn (report,
                    _ ("Some counts of calls run into the next column, and may be too low."));
  return rs_scan (digits, "#", count) != NULL ? before_last : -1;
}

gboolean
rs_petsc_add_event (RsTimers *report, RsTimer *stage, const char *text)
{
  double time = NAN;
  const char *at = text;
  const char *rest = NULL;
  while (rest == NULL && (at = strchr (at + 1, ' ')) != NULL) {
    if (at[1] != ' ')
      rest = read_shaped (at, "0.0000e+00", &time);
    if (rest == NULL && (g_str_has_prefix (at, " n/a ") || g_str_has_prefix (at, " nan ") ||
                         g_str_has_prefix (at, " -nan ")))
      rest = rs_scan (at, "~");
  }
  double count = 0;
  gssize length = rest != NULL ? read_count (report, text, (gsize) (at - text), &count) : -1;
  if (length < 0)
    return FALSE;
  /* Programs indent their events' names to hint at nesting, so spaces before a name are kept. */
  g_autofree char *name = g_strndup (text, (gsize) length);
  /* Two of PETSc's classes may register events of the same name, so later ones are numbered. */
  for (guint n = 2; n < 100 && rs_timers_find (report, stage, name) != NULL; n++) {
    g_free (name);
    name = g_strdup_printf ("%.*s #%u", (int) length, text, n);
  }
  RsTimeClass class = rs_time_class_of (rules, name);
  /* On one rank a dot product or a scatter is plain work. */
  if (report->rank_count == 1 && class != RS_TIME_IO)
    class = RS_TIME_MIXED;
  RsTimer *event = rs_timers_get (report, stage, name, class);
  if (report->error != NULL)
    return TRUE;
  event->hides_callees = stage->children_overlap = TRUE;
  event->values[RS_TIMER_CALLS].max = count;
  read_work (report, event, time, rest);
  if (class == RS_TIME_COMMUNICATION && event->values[RS_TIMER_FLOP].max > BUSY_FLOP_RATE * time)
    event->class = RS_TIME_MIXED;
  if (isnan (time))
    rs_timers_warn (report, _ ("Events on the GPU have no time. Run with -log_view_gpu_time to "
                               "measure them."));
  return TRUE;
}

static gboolean
repeats_event (const RsTimer *inner, const RsTimer *outer)
{
  double share = inner->values[RS_TIMER_TIME].max / outer->values[RS_TIMER_TIME].max;
  return share >= SAME_WAIT_SHARE && share <= 1 &&
         inner->values[RS_TIMER_CALLS].max <= outer->values[RS_TIMER_CALLS].max;
}

void
rs_petsc_unclass_inner_events (const RsTimers *report, const RsTimer *stage)
{
  static const struct {
    const char *inner;
    const char *outer;
  } pairs[] = {
    { "SFBcastOpBegin", "VecScatterBegin" },  { "SFBcastOpEnd", "VecScatterEnd" },
    { "SFReduceBegin", "VecScatterBegin" },   { "SFReduceEnd", "VecScatterEnd" },
    { "BuildTwoSidedF", "VecAssemblyBegin" }, { "BuildTwoSidedF", "MatAssemblyBegin" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    RsTimer *inner = rs_timers_find (report, stage, pairs[i].inner);
    const RsTimer *outer = rs_timers_find (report, stage, pairs[i].outer);
    if (inner != NULL && outer != NULL && repeats_event (inner, outer))
      inner->class = RS_TIME_MIXED;
  }
}
