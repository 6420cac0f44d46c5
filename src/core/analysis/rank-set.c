#include "core/analysis/rank-set.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/base/error.h"
#include "core/base/text.h"

#define LONGEST_DESCRIBED_LIST 28

RsRankSet *
rs_rank_set_new (const RsRun *run)
{
  RsRankSet *self = g_malloc0 (sizeof (RsRankSet) + run->n_slots);
  self->n_slots = run->n_slots;
  return self;
}

RsRankSet *
rs_rank_set_copy (const RsRankSet *self)
{
  return self != NULL ? g_memdup2 (self, sizeof (RsRankSet) + self->n_slots) : NULL;
}

void
rs_rank_set_put (RsRankSet *self, guint slot, gboolean chosen)
{
  self->n_chosen += (guint) (chosen != FALSE) - self->chosen[slot];
  self->chosen[slot] = chosen != FALSE;
}

static gboolean
parse_range (const char *item, gint64 *first, gint64 *last)
{
  g_auto (GStrv) ends = g_strsplit (item, "-", 2);
  const char *end = ends[1] != NULL ? ends[1] : ends[0];
  return g_ascii_string_to_signed (g_strstrip (ends[0]), 10, 0, G_MAXINT, first, NULL) &&
         g_ascii_string_to_signed (g_strstrip ((char *) end), 10, 0, G_MAXINT, last, NULL);
}

static gboolean
add_item (RsRankSet *self, const RsRun *run, const char *item)
{
  gint64 first = 0;
  gint64 last = 0;
  gboolean is_range = parse_range (item, &first, &last);
  gboolean matched = FALSE;
  for (guint slot = 0; slot < run->n_slots; slot++) {
    const RsRank *rank = &run->ranks[slot];
    if (is_range ? rank->number >= first && rank->number <= last
                 : g_strcmp0 (rank->host, item) == 0) {
      rs_rank_set_put (self, slot, TRUE);
      matched = TRUE;
    }
  }
  return matched;
}

static void
refuse (const RsRun *run, const char *item, GError **error)
{
  g_autofree char *shown = rs_text_shorten (item, 40);
  if (!rs_run_knows_ranks (run)) {
    g_set_error_literal (error, RS_ERROR, RS_ERROR_USAGE, _ ("this run has no values by rank"));
    return;
  }
  g_autofree char *recorded = rs_rank_set_describe (NULL, run);
  g_set_error (error, RS_ERROR, RS_ERROR_USAGE,
               _ ("“%s” is not a rank, range or host of this run, which has %s"), shown, recorded);
}

RsRankSet *
rs_rank_set_parse (const RsRun *run, const char *text, GError **error)
{
  g_autoptr (RsRankSet) self = rs_rank_set_new (run);
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  for (guint i = 0; items[i] != NULL; i++) {
    if (g_strstrip (items[i])[0] != '\0' && !add_item (self, run, items[i])) {
      refuse (run, items[i], error);
      return NULL;
    }
  }
  if (self->n_chosen == 0) {
    refuse (run, text, error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

char *
rs_rank_set_to_string (const RsRankSet *self, const RsRun *run)
{
  GString *text = g_string_new (NULL);
  for (guint slot = 0; slot < run->n_slots && rs_run_knows_ranks (run); slot++) {
    if (!rs_rank_set_has (self, slot))
      continue;
    int first = run->ranks[slot].number;
    while (slot + 1 < run->n_slots && rs_rank_set_has (self, slot + 1) &&
           run->ranks[slot + 1].number == run->ranks[slot].number + 1)
      slot++;
    g_string_append_printf (text, "%s%d", text->len > 0 ? "," : "", first);
    if (run->ranks[slot].number != first)
      g_string_append_printf (text, "-%d", run->ranks[slot].number);
  }
  return g_string_free (text, FALSE);
}

char *
rs_rank_set_describe (const RsRankSet *self, const RsRun *run)
{
  g_autofree char *list = rs_rank_set_to_string (self, run);
  guint count = self != NULL ? self->n_chosen : run->n_slots;
  if (count == 1)
    return g_strdup_printf (_ ("rank %s"), list);
  if (strlen (list) <= LONGEST_DESCRIBED_LIST)
    return g_strdup_printf (_ ("ranks %s"), list);
  list[LONGEST_DESCRIBED_LIST] = '\0';
  *strrchr (list, ',') = '\0';
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u rank (%s…)", "%u ranks (%s…)", count),
                          count, list);
}
