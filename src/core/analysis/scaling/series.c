#include "core/analysis/scaling/series.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/analysis/compare/label-words.h"
#include "core/analysis/compare/notes.h"
#include "core/analysis/scaling/filter.h"
#include "core/base/error.h"
#include "core/base/text.h"

typedef struct {
  RsRun *run;
  double x;
  GPtrArray *key; /* a value, or NULL, for each id that forms the series */
} Member;

static void
add_id (GPtrArray *ids, const char *id)
{
  if (!g_ptr_array_find_with_equal_func (ids, id, g_str_equal, NULL))
    g_ptr_array_add (ids, g_strdup (id));
}

/* The problem size divided by x. NaN unless the study is weak and `id` is the run's problem
 * size. */
static double
size_per_worker (const RsSeriesRules *rules, const RsRun *run, const char *id)
{
  const RsFact *fact = rs_run_find_fact (run, id);
  return rules->weak && fact != NULL && (fact->flags & RS_FACT_PROBLEM_SIZE)
             ? rs_value_to_number (fact->value) /
                   rs_against_value (rules->against, rules->settings, run)
             : NAN;
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return rs_compare_numbers (((const RsSample *) a)->x, ((const RsSample *) b)->x);
}

/* Whether the setting changes in step with x: it has one value for each x, and these values only
 * rise or only fall. */
static gboolean
moves_along (const RsSeriesRules *rules, const GPtrArray *runs, const char *id)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (RsSample));
  for (guint i = 0; i < runs->len; i++) {
    RsSample sample = { rs_against_value (rules->against, rules->settings, runs->pdata[i]),
                        rs_setting_to_number (
                            rs_settings_value (rules->settings, runs->pdata[i], id)) };
    if (isnan (sample.value) || !isnan (size_per_worker (rules, runs->pdata[i], id)))
      return FALSE;
    g_array_append_val (samples, sample);
  }
  g_array_sort (samples, compare_samples);
  const RsSample *at = (const RsSample *) samples->data;
  int trend = rs_compare_numbers (at[samples->len - 1].value, at[0].value);
  for (guint i = 1; i < samples->len; i++)
    if (rs_compare_numbers (at[i].value, at[i - 1].value) != (at[i].x > at[i - 1].x ? trend : 0))
      return FALSE;
  return trend != 0;
}

static void
add_parameters (const RsSeriesRules *rules, const GPtrArray *runs, RsFormedSeries *self,
                GPtrArray *ids)
{
  /* Strong scaling measures one fixed problem, so a setting that changes along with x must split
   * the series. The rank count is the exception, because it may change along with nodes or
   * threads. */
  gboolean is_strong = rules->against->counts_workers && !rules->weak;
  self->follows_along = !is_strong || !rules->against->is_ranks;
  g_autoptr (GPtrArray) properties = rs_settings_list (rules->settings, runs, FALSE);
  for (guint i = 0; i < properties->len; i++) {
    const RsProperty *property = properties->pdata[i];
    gboolean is_ranks = g_str_equal (property->id, RS_PROPERTY_RANKS);
    gboolean is_format = g_str_equal (property->id, RS_PROPERTY_FORMAT);
    if (g_str_equal (property->id, rules->against->id) ||
        !(property->is_parameter || ((is_ranks || is_format) && property->values->len > 1)))
      continue;
    gboolean moves = moves_along (rules, runs, property->id);
    gboolean is_followed = moves && (is_ranks || !is_strong);
    if (moves && is_followed == self->follows_along)
      add_id (self->moving_along, property->id);
    if (!is_followed)
      add_id (ids, property->id);
  }
}

static GStrv
choose_ids (const RsSeriesRules *rules, const GPtrArray *runs, RsFormedSeries *self, GError **error)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  gboolean by_parameters = rules->group_by == NULL;
  for (const char *const *id = rules->group_by; id != NULL && *id != NULL; id++)
    by_parameters |= (*id)[0] == '+';
  if (by_parameters)
    add_parameters (rules, runs, self, ids);

  for (const char *const *given = rules->group_by; given != NULL && *given != NULL; given++) {
    const char *id = *given + ((*given)[0] == '+');
    if (g_str_equal (id, rules->against->id)) {
      g_autofree char *shown = rs_text_printable (id);
      (void) rs_fail (error, RS_ERROR_USAGE,
                      _ ("“%s” is the x axis, so the runs cannot also be grouped by it"), shown);
      return NULL;
    }
    if (!rs_check_property (rules->settings, runs, id, error))
      return NULL;
    add_id (ids, id);
  }
  return rs_strings_finish (g_steal_pointer (&ids));
}

static Member
new_member (const RsSeriesRules *rules, GStrv ids, RsRun *run)
{
  Member member = { run, rs_against_value (rules->against, rules->settings, run),
                    g_ptr_array_new_with_free_func (g_free) };
  for (GStrv id = ids; *id != NULL; id++) {
    double share = size_per_worker (rules, run, *id);
    g_ptr_array_add (member.key,
                     g_strdup (isnan (share) ? rs_settings_value (rules->settings, run, *id)
                                             : rs_format_exact (share).text));
  }
  return member;
}

static void
clear_member (gpointer data)
{
  g_ptr_array_unref (((Member *) data)->key);
}

static int
compare_keys (const Member *a, const Member *b)
{
  int order = 0;
  for (guint i = 0; order == 0 && i < a->key->len; i++)
    order = rs_compare_values (a->key->pdata[i], b->key->pdata[i]);
  return order;
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  int order = compare_keys (a, b);
  return order != 0 ? order : rs_compare_numbers (((const Member *) a)->x, ((const Member *) b)->x);
}

/* What labels call each id: under weak scaling, "cells" becomes "cells/rank". `leaders` holds the
 * first Member of each series. */
static GStrv
name_ids (const RsSeriesRules *rules, GStrv ids, const GPtrArray *leaders)
{
  GStrv names = g_strdupv (ids);
  for (GStrv name = names; *name != NULL; name++) {
    gboolean is_share = FALSE;
    for (guint i = 0; i < leaders->len; i++)
      is_share |= !isnan (size_per_worker (rules, ((Member *) leaders->pdata[i])->run, *name));
    g_autofree char *id = *name;
    *name = g_strconcat (id, is_share ? "/" : NULL,
                         rules->against->is_ranks ? "rank" : rules->against->id, NULL);
  }
  return names;
}

/* Labels each series with all the values that vary among the series. If there is only one series,
 * it is labelled with its first parameter, such as the program. */
static GStrv
label_in_full (GStrv names, const GPtrArray *keys)
{
  GStrv labels = g_new0 (char *, keys->len + 1);
  g_autofree gboolean *varies = g_new0 (gboolean, g_strv_length (names) + 1);
  const GPtrArray *first = keys->pdata[0];
  for (guint i = 1; i < keys->len; i++)
    for (guint k = 0; names[k] != NULL; k++)
      varies[k] |= g_strcmp0 (((GPtrArray *) keys->pdata[i])->pdata[k], first->pdata[k]) != 0;
  varies[0] |= keys->len == 1;
  for (guint i = 0; i < keys->len; i++) {
    GString *label = g_string_new (NULL);
    for (guint k = 0; names[k] != NULL; k++)
      if (varies[k])
        rs_label_append (label, ", ", names[k], ((GPtrArray *) keys->pdata[i])->pdata[k]);
    labels[i] = g_string_free (label, FALSE);
  }
  return labels;
}

static GStrv
finish_labels (GStrv labels)
{
  for (GStrv label = labels; *label != NULL; label++) {
    if (**label != '\0')
      continue;
    g_free (*label);
    *label = g_strdup (labels[1] == NULL ? _ ("all runs") : _ ("other runs"));
  }
  rs_labels_make_distinct (labels);
  return labels;
}

static void
label_series (const RsSeriesRules *rules, RsFormedSeries *self, const GPtrArray *leaders)
{
  g_auto (GStrv) names = name_ids (rules, self->grouped_by, leaders);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  for (guint i = 0; i < leaders->len; i++)
    g_ptr_array_add (keys, ((Member *) leaders->pdata[i])->key);
  g_autofree char **labels =
      finish_labels (keys->len > 1 ? rs_name_rows ((const char *const *) names, keys)
                                   : label_in_full (names, keys));
  G_GNUC_UNUSED g_auto (RsPlainLocale) plain = rs_plain_locale_enter ();
  g_autofree char **plain_labels = finish_labels (label_in_full (names, keys));
  for (guint i = 0; i < leaders->len; i++) {
    self->series[i].label = labels[i];
    self->series[i].plain_label = plain_labels[i];
  }
}

gboolean
rs_form_series (const RsSeriesRules *rules, const GPtrArray *runs, RsFormedSeries *self,
                GError **error)
{
  *self = (RsFormedSeries){ .moving_along = g_ptr_array_new_with_free_func (g_free) };
  self->grouped_by = choose_ids (rules, runs, self, error);
  if (self->grouped_by == NULL) {
    g_ptr_array_unref (self->moving_along);
    return FALSE;
  }
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_array_set_clear_func (members, clear_member);
  for (guint i = 0; i < runs->len; i++) {
    Member member = new_member (rules, self->grouped_by, runs->pdata[i]);
    g_array_append_val (members, member);
  }
  g_array_sort (members, compare_members);

  GPtrArray *experiments = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_experiment_free);
  g_autoptr (GPtrArray) leaders = g_ptr_array_new ();
  self->series = g_new0 (RsSeries, members->len);
  for (guint i = 0; i < members->len; i++) {
    Member *member = &g_array_index (members, Member, i);
    if (i == 0 || compare_keys (member - 1, member) != 0)
      g_ptr_array_add (leaders, member);
    if (i == 0 || compare_members (member - 1, member) != 0) {
      RsSeries *series = &self->series[leaders->len - 1];
      series->points = g_renew (RsScalingPoint, series->points, series->n_points + 1);
      series->points[series->n_points++] = (RsScalingPoint){ .experiment = experiments->len,
                                                             .x = member->x,
                                                             .ranks = member->run->rank_count };
      g_ptr_array_add (experiments, rs_experiment_new (NULL));
    }
    rs_experiment_add_run (experiments->pdata[experiments->len - 1], member->run);
  }
  self->n_series = leaders->len;
  self->experiments = experiments;
  label_series (rules, self, leaders);
  return TRUE;
}
