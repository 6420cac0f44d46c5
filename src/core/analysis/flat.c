#include "core/analysis/flat.h"

/* A run keeps each distinct string once, so pointers compare as their texts do. */
static guint
hash_place (gconstpointer key)
{
  const RsInterval *interval = key;
  return g_direct_hash (interval->name) * 31 + interval->line;
}

static gboolean
same_place (gconstpointer first, gconstpointer second)
{
  const RsInterval *a = first;
  const RsInterval *b = second;
  return a->name == b->name && a->type == b->type && a->source == b->source && a->line == b->line &&
         a->tag == b->tag;
}

RsFlatMember *
rs_flat_group (const RsRun *run)
{
  RsFlatMember *members = g_new0 (RsFlatMember, run->n_intervals);
  g_autofree guint *covered_until = g_new0 (guint, run->n_intervals);
  g_autoptr (GHashTable) latest = g_hash_table_new (hash_place, same_place);

  for (guint i = 0; i < run->n_intervals; i++) {
    const RsInterval *previous = g_hash_table_lookup (latest, &run->intervals[i]);
    guint first = i;
    if (previous != NULL) {
      first = members[previous - run->intervals].first;
      members[previous - run->intervals].next = i;
    }
    members[i] = (RsFlatMember){ first, RS_NO_INTERVAL, i < covered_until[first] };
    covered_until[first] = MAX (covered_until[first], run->intervals[i].end);
    g_hash_table_add (latest, &run->intervals[i]);
  }
  return members;
}
