/* Records on different ranks belong to the same interval if their parents do, and if they agree in
 * type, source file, line and tag. */
#include "core/formats/dvm/tree.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The run stores a value for every rank and interval of each metric that is not all zero. At least
 * ten metrics are nearly always like that. */
#define LEAST_BYTES_PER_RECORD (10 * sizeof (double))

typedef struct _Node Node;
struct _Node {
  Node *parent;
  const RsDvmRecord *record; /* the first that was seen */
  const char *source;
  guint n_descendants;
  guint interval;
  guint next_child_interval;

  /* A rank may have several sibling records that look the same. They stay separate: its second one
   * is matched with the second one of other ranks, and so on. `twin` links these nodes. */
  Node *twin;
  Node *latest_twin;
  guint latest_slot;
};

typedef struct {
  GPtrArray *nodes; /* parents before children, siblings in their final order */
  GHashTable *known;
} Matching;

static guint
hash_node (gconstpointer data)
{
  const Node *node = data;
  guint64 parts[] = { GPOINTER_TO_SIZE (node->parent), (guint64) node->record->line,
                      (guint64) node->record->tag, (guint64) node->record->type };
  guint64 hash = g_str_hash (node->source);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    hash = (hash ^ (hash >> 29) ^ parts[i]) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  return (guint) (hash >> 32);
}

static gboolean
nodes_are_equal (gconstpointer a, gconstpointer b)
{
  const Node *left = a;
  const Node *right = b;
  return left->parent == right->parent && left->record->type == right->record->type &&
         left->record->line == right->record->line && left->record->tag == right->record->tag &&
         strcmp (left->source, right->source) == 0;
}

static Node *
add_node (Matching *self, const Node *key)
{
  Node *node = g_memdup2 (key, sizeof *key);
  g_ptr_array_add (self->nodes, node);
  return node;
}

static Node *
find_or_add_node (Matching *self, const Node *key, guint slot)
{
  Node *first = g_hash_table_lookup (self->known, key);
  if (first == NULL) {
    first = add_node (self, key);
    g_hash_table_add (self->known, first);
  } else if (first->latest_slot == slot) {
    if (first->latest_twin->twin == NULL)
      first->latest_twin->twin = add_node (self, key);
    return first->latest_twin = first->latest_twin->twin;
  }
  first->latest_slot = slot;
  return first->latest_twin = first;
}

/* Fills in the node of each of the rank's records. */
static gboolean
match_rank (Matching *self, const RsDvmRank *rank, guint slot, Node **nodes, GError **error)
{
  nodes[0] = self->nodes->pdata[0];
  for (guint i = 1; i < rank->records.n; i++) {
    const RsDvmRecord *record = &rank->records.items[i];
    Node key = { .parent = nodes[record->parent],
                 .record = record,
                 .source = rs_dvm_rank_text (rank, record->source) };
    nodes[i] = find_or_add_node (self, &key, slot);
  }
  return rs_check_limit (self->nodes->len, RS_MAX_INTERVALS, _ ("intervals"), error);
}

static void
number_in_preorder (GPtrArray *nodes, guint *parents)
{
  for (guint i = nodes->len - 1; i > 0; i--) {
    const Node *node = nodes->pdata[i];
    node->parent->n_descendants += node->n_descendants + 1;
  }
  for (guint i = 0; i < nodes->len; i++) {
    Node *node = nodes->pdata[i];
    if (node->parent != NULL) {
      node->interval = node->parent->next_child_interval;
      node->parent->next_child_interval += node->n_descendants + 1;
    }
    node->next_child_interval = node->interval + 1;
    parents[node->interval] = node->parent != NULL ? node->parent->interval : RS_NO_INTERVAL;
  }
}

RsDvmTree *
rs_dvm_tree_new (GPtrArray *ranks, GError **error)
{
  g_autoptr (RsDvmTree) self = g_new0 (RsDvmTree, 1);
  self->ranks = g_ptr_array_ref (ranks);
  guint64 n_records = 0;
  for (guint slot = 0; slot < ranks->len; slot++)
    n_records += rs_dvm_tree_rank (self, slot)->records.n;
  g_autofree Node **record_nodes = rs_try_alloc (n_records, sizeof (Node *), error);
  if (record_nodes == NULL)
    return NULL;

  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) known = g_hash_table_new (hash_node, nodes_are_equal);
  Matching matching = { nodes, known };
  add_node (&matching, &(Node){ 0 });
  Node **next = record_nodes;
  for (guint slot = 0; slot < ranks->len; slot++) {
    if (!match_rank (&matching, rs_dvm_tree_rank (self, slot), slot, next, error))
      return NULL;
    next += rs_dvm_tree_rank (self, slot)->records.n;
  }

  if (!rs_check_memory ((double) nodes->len * ranks->len * LEAST_BYTES_PER_RECORD, error))
    return NULL;
  self->n_intervals = nodes->len;
  self->ordinals = rs_try_alloc ((guint64) nodes->len * ranks->len, sizeof (guint), error);
  if (self->ordinals == NULL)
    return NULL;
  self->parents = g_new (guint, nodes->len);
  number_in_preorder (nodes, self->parents);
  next = record_nodes;
  for (guint slot = 0; slot < ranks->len; slot++)
    for (guint i = 0; i < rs_dvm_tree_rank (self, slot)->records.n; i++, next++)
      self->ordinals[(gsize) (*next)->interval * ranks->len + slot] = i + 1;
  return g_steal_pointer (&self);
}

void
rs_dvm_tree_free (RsDvmTree *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->ranks);
  g_free (self->parents);
  g_free (self->ordinals);
  g_free (self);
}

guint
rs_dvm_tree_width (const RsDvmTree *self, guint interval)
{
  guint n_ranks = 0;
  for (guint slot = 0; slot < self->ranks->len; slot++)
    n_ranks += rs_dvm_tree_record (self, interval, slot) != NULL;
  for (guint slot = 0; slot < self->ranks->len; slot++) {
    const RsDvmRecord *record = rs_dvm_tree_record (self, interval, slot);
    if (record != NULL && record->width != n_ranks)
      return 0;
  }
  return n_ranks;
}

const char *
rs_dvm_source_name (const char *path)
{
  const char *name = path;
  for (const char *at = path; *at != '\0'; at++)
    if ((*at == '/' || *at == '\\') && at[1] != '\0')
      name = at + 1;
  return name;
}

typedef struct {
  const char *id;
  const char *noun;
} IntervalType;

static IntervalType
interval_type (const RsDvmRecord *record)
{
  static const IntervalType types[] = {
    [5] = { "REDUC", N_ ("reduction") },
    [6] = { "SREDUC", N_ ("reduction start") },
    [7] = { "WREDUC", N_ ("reduction wait") },
    [9] = { "SHAD", N_ ("shadow exchange") },
    [10] = { "SSHAD", N_ ("shadow start") },
    [11] = { "WSHAD", N_ ("shadow wait") },
    [13] = { "RACC", N_ ("remote access") },
    [14] = { "SRACC", N_ ("remote access start") },
    [15] = { "WRACC", N_ ("remote access wait") },
    [17] = { "REDISTR", N_ ("redistribution") },
    [18] = { "SREDISTR", N_ ("redistribution start") },
    [19] = { "WREDISTR", N_ ("redistribution wait") },
    [20] = { "PREFIX", N_ ("fragment prefix") },
    [21] = { "SEQ", N_ ("loop") },
    [22] = { "PAR", N_ ("parallel loop") },
    [23] = { "USER", N_ ("fragment") },
  };
  if (record->level == 0)
    return (IntervalType){ "PROGRAM", N_ ("program") };
  if ((guint) record->type < G_N_ELEMENTS (types) && types[record->type].id != NULL)
    return types[record->type];
  return (IntervalType){ "UNKNOWN", N_ ("interval") };
}

static guint
line_number (gint64 line)
{
  return line > 0 && line <= G_MAXINT ? (guint) line : 0;
}

static void
add_interval (const RsDvmTree *self, guint interval, const RsSource *file, RsBuilder *builder)
{
  guint slot = 0;
  while (rs_dvm_tree_record (self, interval, slot) == NULL)
    slot++;
  const RsDvmRecord *record = rs_dvm_tree_record (self, interval, slot);
  g_autofree char *source =
      rs_dvm_rank_decode_text (rs_dvm_tree_rank (self, slot), record->source, file);
  g_autofree char *tag =
      record->tag != RS_DVM_NO_TAG ? g_strdup_printf ("%" G_GINT64_FORMAT, record->tag) : NULL;

  g_autoptr (GString) name = g_string_new (rs_dvm_source_name (source));
  if (interval > 0) {
    g_string_append_printf (name, ":%u", line_number (record->line));
    if (tag != NULL)
      g_string_prepend (g_string_prepend_c (name, ' '), tag);
  }
  IntervalType type = interval_type (record);
  rs_builder_add_interval (builder, &(RsIntervalSpec){
                                        .parent = self->parents[interval],
                                        .noun = type.noun,
                                        .name = name->len > 0 ? name->str : NULL,
                                        .type = type.id,
                                        .source = source[0] != '\0' ? source : NULL,
                                        .tag = tag,
                                        .line = line_number (record->line),
                                        .end_line = line_number (record->end_line),
                                        .named_by_place = TRUE,
                                        .out_of_step = rs_dvm_tree_width (self, interval) == 0,
                                    });
}

void
rs_dvm_tree_add_intervals (const RsDvmTree *self, const RsSource *file, RsBuilder *builder)
{
  for (guint interval = 0; interval < self->n_intervals; interval++)
    add_interval (self, interval, file, builder);
  for (guint interval = 0; interval < self->n_intervals; interval++)
    for (guint slot = 0; slot < self->ranks->len; slot++)
      if (rs_dvm_tree_record (self, interval, slot) == NULL)
        rs_builder_set_absent (builder, interval, slot);
}
