#include "core/analysis/compare/name-numbers.h"

#include <math.h>
#include <string.h>

#include "core/analysis/compare/experiment.h"

#define LEAST_JOB_NUMBER 10000

/* One number, as the path of each run has it. */
typedef struct {
  const GPtrArray *runs;
  const GPtrArray *numbers;
} Column;

static const RsRun *
run_at (Column self, guint i)
{
  return self.runs->pdata[i];
}

static const RsNamePart *
part_at (Column self, guint i)
{
  return self.numbers->pdata[i];
}

static gboolean
is_called (const RsNamePart *part, const char *const *keys)
{
  g_autofree char *key = part->key != NULL ? g_ascii_strdown (part->key, -1) : NULL;
  return key != NULL && g_strv_contains (keys, key);
}

gboolean
rs_name_part_is_repeat (const RsNamePart *part)
{
  static const char *const keys[] = { "r",     "rep", "repeat", "run", "trial", "try",
                                      "slurm", "job", "seed",   "pid", NULL };
  /* "run_5m" and "run_1024" are more likely sizes. */
  double number = rs_value_to_number (part->value);
  return is_called (part, keys) && (part->is_bare ? number < 32 : !isnan (number));
}

gboolean
rs_name_part_is_bookkeeping (const RsNamePart *part, const RsRun *run)
{
  for (guint i = 0; part->is_bare && part->key == NULL && i < run->n_facts; i++)
    if (run->facts[i].flags & RS_FACT_PROBLEM_SIZE)
      return TRUE;
  return FALSE;
}

gboolean
rs_name_part_is_rank_count (const RsNamePart *part, guint ranks)
{
  static const char *const keys[] = { "p", "n", "np", "nproc", "procs", "ranks", NULL };
  return rs_value_to_number (part->value) == ranks && (part->is_bare || is_called (part, keys));
}

static gboolean
is_called_a_setting (const RsNamePart *part)
{
  static const char *const keys[] = { "size",  "threads", "nt",     "omp",   "nodes", "gpus",
                                      "steps", "nsteps",  "cells",  "level", "order", "dim",
                                      "ppn",   "block",   "refine", NULL };
  return is_called (part, keys) || (!part->is_bare && strlen (part->key) == 1);
}

static gboolean
is_recorded_as (Column self, const char *id)
{
  for (guint i = 0; i < self.runs->len; i++) {
    g_autofree char *value = rs_run_property (run_at (self, i), id);
    if (value == NULL || !rs_value_matches (value, part_at (self, i)->value))
      return FALSE;
  }
  return TRUE;
}

/* Whether the files record the same number. A number with a key, such as "buffer10", still becomes
 * a setting if the files have it only as an ordinary fact, because the user named it on purpose. */
static gboolean
is_recorded (Column self)
{
  const RsRun *run = run_at (self, 0);
  for (const RsFact *fact = run->facts; fact < run->facts + run->n_facts; fact++)
    if ((part_at (self, 0)->is_bare || (fact->flags & (RS_FACT_PARAMETER | RS_FACT_INCIDENTAL))) &&
        is_recorded_as (self, fact->id))
      return TRUE;
  return FALSE;
}

static gboolean
is_ranks_by_threads (Column self)
{
  for (guint i = 0; i < self.runs->len; i++) {
    char *end = NULL;
    if (g_ascii_strtoull (part_at (self, i)->value, &end, 10) != run_at (self, i)->rank_count ||
        *end != 'x' || strchr (end + 1, 'x') != NULL)
      return FALSE;
  }
  return TRUE;
}

/* The value as a number. For a grid such as "4x2", it is the product. */
static double
count_of (const RsNamePart *part)
{
  g_auto (GStrv) factors = g_strsplit (part->value, "x", -1);
  double product = 1;
  for (GStrv factor = factors; *factor != NULL; factor++)
    product *= rs_setting_to_number (*factor);
  return product;
}

/* The rank count divided by the number, such as the ranks per node. 0 unless that is a whole number
 * and the same in every run. */
static double
ranks_in_each (Column self)
{
  double each = run_at (self, 0)->rank_count / count_of (part_at (self, 0));
  for (guint i = 1; i < self.runs->len; i++)
    if (run_at (self, i)->rank_count != each * count_of (part_at (self, i)))
      return 0;
  return each == floor (each) ? each : 0;
}

/* Whether the numbers count up from 0 or 1 without a gap. */
static gboolean
is_counter (Column self)
{
  g_autofree gboolean *seen = g_new0 (gboolean, self.runs->len + 1);
  guint64 last = 0;
  for (guint i = 0; i < self.runs->len; i++) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned (part_at (self, i)->value, 10, 0, self.runs->len, &number,
                                     NULL))
      return FALSE;
    seen[number] = TRUE;
    last = MAX (last, number);
  }
  while (last > 0 && seen[last])
    last--;
  return last == 0;
}

/* Job numbers are large and arbitrary, whereas people choose multiples of 100 or of 64. */
static gboolean
is_job_number (Column self)
{
  guint n_odd = 0;
  for (guint i = 0; i < self.runs->len; i++) {
    double number = rs_value_to_number (part_at (self, i)->value);
    if (!(number >= LEAST_JOB_NUMBER))
      return FALSE;
    n_odd += fmod (number, 100) != 0 && fmod (number, 64) != 0;
  }
  return 2 * n_odd >= self.runs->len;
}

RsNumberMeaning
rs_judge_numbers (const GPtrArray *runs, const GPtrArray *numbers)
{
  Column self = { runs, numbers };
  const RsNamePart *first = part_at (self, 0);
  double each = ranks_in_each (self);
  if (each == 1 || is_recorded_as (self, RS_PROPERTY_RANKS))
    return RS_NUMBER_RANKS;
  if (is_recorded (self) || rs_name_part_is_bookkeeping (first, run_at (self, 0)))
    return RS_NUMBER_RECORDED;
  if (is_ranks_by_threads (self))
    return RS_NUMBER_THREADS;
  gboolean all_repeats = TRUE;
  for (guint i = 0; i < numbers->len; i++)
    all_repeats &= rs_name_part_is_repeat (part_at (self, i));
  if (all_repeats)
    return RS_NUMBER_REPEAT;
  if (each > 1 && !is_called (first, (const char *const[]){ "size", "cells", NULL }))
    return RS_NUMBER_NODES;
  /* Batch systems call a job's output NAME.oNUMBER. */
  if (is_job_number (self) && (!is_called_a_setting (first) || g_strcmp0 (first->key, "o") == 0))
    return RS_NUMBER_REPEAT;
  return !is_called_a_setting (first) && is_counter (self) ? RS_NUMBER_REPEAT : RS_NUMBER_SETTING;
}
