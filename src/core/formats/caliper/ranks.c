#include "core/formats/caliper/ranks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

gboolean
rs_cali_get_rank (const RsCaliFile *file, const RsCaliRecord *record, guint attribute, int *rank,
                  GError **error)
{
  double number = NAN;
  if (!rs_cali_get_number (file, record, attribute, &number, error))
    return FALSE;
  if (number < 0 || number > floor (number))
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected a rank from 0 on, found %s"),
                    rs_format_exact (number).text);
  if (number >= RS_MAX_RANKS)
    return rs_check_limit ((guint64) MIN (number, 1e18) + 1, RS_MAX_RANKS, _ ("ranks"), error);
  *rank = isnan (number) ? RS_UNKNOWN_RANK : (int) number;
  return TRUE;
}

double
rs_cali_count_ranks_in_region (const RsCaliFile *file, const RsCaliRecord *record,
                               const RsCaliMeasure *measure)
{
  double count = rs_cali_parse_number (rs_cali_get_text (file, record, measure->rank_count));
  double sum =
      rs_cali_parse_number (rs_cali_get_text (file, record, measure->attributes[RS_STATISTIC_SUM]));
  double mean = rs_cali_parse_number (
      rs_cali_get_text (file, record, measure->attributes[RS_STATISTIC_MEAN]));
  return !isnan (count) ? count : mean > 0 ? round (sum / mean) : NAN;
}

/* Finds the rank count of a summary that does not state it. If the regions have no counts of ranks
 * either, it is a region's sum divided by its mean. The longest region is used, since rounding
 * matters least there. */
static double
find_size_of_summary (const RsCaliFile *file, const RsCaliMeasures *measures)
{
  const RsCaliMeasure *time =
      &measures->of[measures->of[RS_CALI_TIME].is_present ? RS_CALI_TIME : RS_CALI_OWN_TIME];
  double size = 0;
  double longest = 0;
  for (guint i = 0; i < file->records->len; i++) {
    const RsCaliRecord *record = &g_array_index (file->records, RsCaliRecord, i);
    double sum =
        rs_cali_parse_number (rs_cali_get_text (file, record, time->attributes[RS_STATISTIC_SUM]));
    if (time->rank_count != RS_CALI_NONE)
      size = fmax (size, rs_cali_count_ranks_in_region (file, record, time));
    else if (sum > longest)
      size = rs_cali_count_ranks_in_region (file, record, time);
    longest = fmax (longest, sum);
  }
  return size;
}

gboolean
rs_cali_find_ranks (const RsCaliFile *file, const RsCaliMeasures *measures, RsCaliRanks *self,
                    GError **error)
{
  double size = rs_cali_parse_number (rs_cali_find_global (file, "mpi.world.size"));
  size = size >= 1 ? size : rs_cali_parse_number (rs_cali_find_global (file, "jobsize"));
  size = size >= 1 || !measures->is_summary ? size : find_size_of_summary (file, measures);
  *self = (RsCaliRanks){ size >= 1 ? (guint64) MIN (size, 1e18) : 0, RS_UNKNOWN_RANK, FALSE };
  int last = RS_UNKNOWN_RANK;
  for (guint i = 0; measures->rank != RS_CALI_NONE && i < file->records->len; i++) {
    int rank = RS_UNKNOWN_RANK;
    if (!rs_cali_get_rank (file, &g_array_index (file->records, RsCaliRecord, i), measures->rank,
                           &rank, error))
      return FALSE;
    self->has_several |= rank != RS_UNKNOWN_RANK && last != RS_UNKNOWN_RANK && rank != last;
    last = MAX (last, rank);
  }
  self->only = self->has_several ? RS_UNKNOWN_RANK : last;
  if (self->size > 0 && last >= (gint64) self->size)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("expected ranks below %.0f, found rank %d"),
                    (double) self->size, last);
  return rs_check_limit (self->size, RS_MAX_RANKS, _ ("ranks"), error);
}
