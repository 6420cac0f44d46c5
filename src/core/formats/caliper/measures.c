#include "core/formats/caliper/measures.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/base/text.h"

#define LONGEST_LIST 400
#define MAX_OPERATIONS 16

typedef struct {
  const char *name;
  RsCaliMeasureKind own;
  RsCaliMeasureKind inclusive;
  /* Divides a time to give seconds if the file states no unit. It is 0 if the unit must be judged
   * from the values. */
  double divisor;
} Base;

/* The attributes that Caliper measures, in order of preference. Each gives one kind of measure as
 * it is, and another after the operation "inclusive". */
static const Base bases[] = {
  { "time.duration", RS_CALI_OWN_TIME, RS_CALI_TIME, 0 },
  { "time.duration.ns", RS_CALI_OWN_TIME, RS_CALI_TIME, 1e9 },
  { "cupti.host.duration", RS_CALI_OWN_TIME, RS_CALI_TIME, 1e9 },
  { "rocm.host.duration", RS_CALI_OWN_TIME, RS_CALI_TIME, 1e9 },
  { "scount", RS_CALI_OWN_TIME, RS_CALI_TIME, 1 },
  { "rc.count", RS_CALI_CALLS, RS_CALI_N_MEASURES, 1 },
  { "region.count", RS_CALI_CALLS, RS_CALI_N_MEASURES, 1 },
  { "cupti.activity.duration", RS_CALI_OWN_GPU_TIME, RS_CALI_GPU_TIME, 1e9 },
  { "rocm.activity.duration", RS_CALI_OWN_GPU_TIME, RS_CALI_GPU_TIME, 1e9 },
  { "count", RS_CALI_SAMPLES, RS_CALI_N_MEASURES, 1 },
};

/* A JSON file has an attribute's alias in place of its name. In a .cali file aliases are ignored,
 * because some programs give their inclusive time the alias "time". */
static const Base aliases[] = {
  { "time (exc)", RS_CALI_OWN_TIME, RS_CALI_N_MEASURES, 0 },
  { "time", RS_CALI_OWN_TIME, RS_CALI_N_MEASURES, 0 },
  { "time (inc)", RS_CALI_TIME, RS_CALI_N_MEASURES, 0 },
  { "Calls", RS_CALI_CALLS, RS_CALI_N_MEASURES, 1 },
  { "time (gpu)", RS_CALI_OWN_GPU_TIME, RS_CALI_N_MEASURES, 0 },
};

static const char *const prefixes[RS_N_STATISTICS] = {
  [RS_STATISTIC_MEAN] = "avg#",
  [RS_STATISTIC_SUM] = "sum#",
  [RS_STATISTIC_MIN] = "min#",
  [RS_STATISTIC_MAX] = "max#",
};

static const char *const summary_aliases[RS_N_STATISTICS] = {
  [RS_STATISTIC_MEAN] = "Avg time/rank",
  [RS_STATISTIC_SUM] = "Total time",
  [RS_STATISTIC_MIN] = "Min time/rank",
  [RS_STATISTIC_MAX] = "Max time/rank",
};

typedef struct {
  RsCaliMeasureKind kind; /* RS_CALI_N_MEASURES for none */
  guint preference;       /* the lowest wins */
  guint n_operations;
  double divisor;
} Meaning;

/* Tells what an attribute holds. Its name is a list of operations and then one of `bases`, joined
 * by "#", as in inclusive#sum#time.duration. */
static Meaning
interpret (const RsCaliFile *file, const char *name)
{
  Meaning meaning = { .kind = RS_CALI_N_MEASURES };
  for (guint i = 0; file->is_json && i < G_N_ELEMENTS (aliases); i++)
    if (g_str_equal (name, aliases[i].name))
      return (Meaning){ aliases[i].own, G_N_ELEMENTS (bases) + i, 0, aliases[i].divisor };

  g_auto (GStrv) words = g_strsplit (name, "#", MAX_OPERATIONS);
  gboolean is_scaled = FALSE;
  guint n_inclusive = 0;
  GStrv word = words;
  for (; word[0] != NULL && word[1] != NULL; word++, meaning.n_operations++) {
    gboolean scales = g_str_equal (*word, "scale") || g_str_equal (*word, "iscale");
    gboolean includes = g_str_equal (*word, "inclusive") || g_str_equal (*word, "iscale");
    if (!scales && !includes && !g_str_equal (*word, "sum"))
      return meaning;
    is_scaled |= scales;
    n_inclusive += includes;
  }
  for (guint i = 0; *word != NULL && n_inclusive <= 1 && i < G_N_ELEMENTS (bases); i++) {
    if (g_str_equal (*word, bases[i].name)) {
      meaning.kind = n_inclusive > 0 ? bases[i].inclusive : bases[i].own;
      meaning.preference = i;
      meaning.divisor = is_scaled ? 1 : bases[i].divisor;
    }
  }
  return meaning;
}

/* Returns the name without that statistic's prefix, such as "avg#", or NULL if it lacks the
 * prefix. */
static const char *
strip_statistic (const char *name, RsStatistic statistic)
{
  return g_str_has_prefix (name, prefixes[statistic]) ? name + strlen (prefixes[statistic]) : NULL;
}

/* Chooses the best attribute that records use for each kind of measure. With `in_summary`, only
 * means and maxima are considered, and the names are returned without their prefix. */
static void
choose_names (const RsCaliFile *file, gboolean in_summary, const char **names)
{
  guint preferences[RS_CALI_N_MEASURES] = { 0 };
  for (guint i = 0; i < file->attributes->len; i++) {
    const RsCaliAttribute *attribute = rs_cali_attribute (file, i);
    const char *name = attribute->name;
    if (in_summary) {
      name = strip_statistic (attribute->name, RS_STATISTIC_MEAN);
      name = name != NULL ? name : strip_statistic (attribute->name, RS_STATISTIC_MAX);
    }
    if (!attribute->is_used || name == NULL)
      continue;
    Meaning meaning = interpret (file, name);
    RsCaliMeasureKind kind = meaning.kind;
    /* A name such as avg#time.duration is a statistic over single measurements, not over ranks. */
    if (kind == RS_CALI_N_MEASURES || (in_summary && meaning.n_operations == 0))
      continue;
    if (names[kind] == NULL || meaning.preference < preferences[kind] ||
        (meaning.preference == preferences[kind] && strlen (name) < strlen (names[kind]))) {
      names[kind] = name;
      preferences[kind] = meaning.preference;
    }
  }
}

static guint
find_used (const RsCaliFile *file, const char *prefix, const char *name)
{
  g_autofree char *whole = g_strconcat (prefix, name, NULL);
  guint index = rs_cali_find_attribute (file, whole);
  return index != RS_CALI_NONE && rs_cali_attribute (file, index)->is_used ? index : RS_CALI_NONE;
}

double
rs_cali_find_divisor (const RsCaliFile *file, const GArray *records, guint index)
{
  static const struct {
    const char *name;
    double divisor;
  } units[] = { { "sec", 1 },    { "s", 1 },    { "msec", 1e3 }, { "ms", 1e3 },
                { "usec", 1e6 }, { "us", 1e6 }, { "nsec", 1e9 }, { "ns", 1e9 } };
  const RsCaliAttribute *attribute = rs_cali_attribute (file, index);
  for (guint i = 0; attribute->unit != NULL && i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (attribute->unit, units[i].name))
      return units[i].divisor;
  if (attribute->unit != NULL)
    return NAN;

  const char *name = attribute->name;
  for (RsStatistic s = 0; s < RS_N_STATISTICS && name == attribute->name; s++)
    name = strip_statistic (name, s) != NULL ? strip_statistic (name, s) : name;
  double divisor = interpret (file, name).divisor;
  if (divisor > 0)
    return divisor;
  /* Older versions of Caliper give time.duration in whole microseconds, and newer ones in seconds.
   * So any fraction means seconds. */
  for (guint i = 0; i < records->len; i++) {
    const RsCaliRecord *record = &g_array_index (records, RsCaliRecord, i);
    double value = rs_cali_parse_number (rs_cali_get_text (file, record, index));
    if (value > floor (value))
      return 1;
  }
  return 1e6;
}

static gboolean
fill_measure (const RsCaliFile *file, RsCaliMeasureKind kind, RsCaliMeasure *measure,
              GError **error)
{
  guint judged = measure->attributes[RS_STATISTIC_MAX];
  judged = judged != RS_CALI_NONE ? judged : measure->attributes[0];
  measure->is_present = judged != RS_CALI_NONE;
  measure->divisor = 1;
  if (!measure->is_present || kind == RS_CALI_CALLS || kind == RS_CALI_SAMPLES)
    return TRUE;
  measure->divisor = rs_cali_find_divisor (file, file->records, judged);
  return !isnan (measure->divisor) ||
         rs_fail (error, RS_ERROR_DAMAGED, _ ("expected a unit of time for %s, found “%s”"),
                  rs_cali_attribute (file, judged)->name, rs_cali_attribute (file, judged)->unit);
}

static gboolean
refuse_without_time (const RsCaliFile *file, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < file->attributes->len; i++)
    if (rs_cali_attribute (file, i)->is_used)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                              rs_cali_attribute (file, i)->name);
  if (list->len == 0)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected records of regions, found none"));
  g_autofree char *shown = rs_text_shorten (list->str, LONGEST_LIST);
  return rs_fail (error, RS_ERROR_DAMAGED,
                  _ ("expected times, such as sum#time.duration, found only the attributes %s"),
                  shown);
}

/* Old sample profiles have counts of samples but no times. If the file states the sampling
 * frequency, the counts are turned into own times. */
static void
use_samples (const RsCaliFile *file, RsCaliMeasure *of)
{
  double frequency = rs_cali_parse_number (rs_cali_find_global (file, "sample.frequency"));
  gboolean is_sampled = frequency > 0;
  for (guint i = 0; i < file->attributes->len; i++)
    is_sampled |= strstr (rs_cali_attribute (file, i)->name, "cali.sampler.pc") != NULL ||
                  g_str_equal (rs_cali_attribute (file, i)->name, RS_CALI_CALL_STACK);
  of[RS_CALI_SAMPLES].is_present &= is_sampled;
  if (of[RS_CALI_SAMPLES].is_present && frequency > 0) {
    of[RS_CALI_OWN_TIME] = of[RS_CALI_SAMPLES];
    of[RS_CALI_OWN_TIME].divisor = frequency;
    of[RS_CALI_SAMPLES].is_present = FALSE;
  }
}

gboolean
rs_cali_find_measures (const RsCaliFile *file, RsCaliMeasures *self, GError **error)
{
  const char *names[RS_CALI_N_MEASURES] = { 0 };
  self->rank = find_used (file, "", "mpi.rank");
  if (self->rank == RS_CALI_NONE)
    choose_names (file, TRUE, names);
  gboolean has_aliases = file->is_json && self->rank == RS_CALI_NONE &&
                         find_used (file, "", summary_aliases[RS_STATISTIC_MEAN]) != RS_CALI_NONE;
  self->is_summary = names[RS_CALI_TIME] != NULL || names[RS_CALI_OWN_TIME] != NULL || has_aliases;
  if (!self->is_summary) {
    memset (names, 0, sizeof names);
    choose_names (file, FALSE, names);
  }

  RsCaliMeasure *of = self->of;
  for (RsCaliMeasureKind kind = 0; kind < RS_CALI_N_MEASURES; kind++) {
    const char *name = names[kind];
    for (RsStatistic s = 0; s < RS_N_STATISTICS; s++)
      of[kind].attributes[s] = has_aliases && kind == RS_CALI_TIME
                                   ? find_used (file, "", summary_aliases[s])
                               : name == NULL || (!self->is_summary && s > 0)
                                   ? RS_CALI_NONE
                                   : find_used (file, self->is_summary ? prefixes[s] : "", name);
    of[kind].rank_count = name != NULL ? find_used (file, "avg.count#", name) : RS_CALI_NONE;
    if (!fill_measure (file, kind, &of[kind], error))
      return FALSE;
  }
  /* Some versions of Caliper write inclusive times for each rank that are far too large, so own
   * times are preferred where the file has both. */
  of[RS_CALI_TIME].is_present &= self->is_summary || !of[RS_CALI_OWN_TIME].is_present;
  of[RS_CALI_GPU_TIME].is_present &= !of[RS_CALI_OWN_GPU_TIME].is_present;
  if (of[RS_CALI_TIME].is_present || of[RS_CALI_OWN_TIME].is_present)
    of[RS_CALI_SAMPLES].is_present = FALSE;
  else
    use_samples (file, of);
  return of[RS_CALI_TIME].is_present || of[RS_CALI_OWN_TIME].is_present ||
         of[RS_CALI_SAMPLES].is_present || refuse_without_time (file, error);
}

gboolean
rs_cali_is_further_sum (const RsCaliFile *file, guint index)
{
  const RsCaliAttribute *attribute = rs_cali_attribute (file, index);
  const char *rest = attribute->name;
  while (g_str_has_prefix (rest, "sum#"))
    rest += strlen ("sum#");
  return attribute->is_used && !attribute->is_hidden && rest != attribute->name &&
         strchr (rest, '#') == NULL && strstr (rest, "duration") == NULL &&
         interpret (file, rest).kind == RS_CALI_N_MEASURES;
}
