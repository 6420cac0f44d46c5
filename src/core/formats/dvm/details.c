/* The small tables about one interval on one rank. */
#include "core/formats/dvm/tree.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct {
  const char *name;
  RsUnit unit;
} gpu_operations[] = {
  { N_ ("Kernel executions"), RS_UNIT_SECONDS },
  { N_ ("Copy GPU to CPU"), RS_UNIT_BYTES },
  { N_ ("Copy CPU to GPU"), RS_UNIT_BYTES },
  { N_ ("Copy GPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Shadow] Copy GPU to CPU"), RS_UNIT_BYTES },
  { N_ ("[Shadow] Copy CPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Shadow] Copy GPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Remote] Copy GPU to CPU"), RS_UNIT_BYTES },
  { N_ ("[Remote] Copy CPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Remote] Copy GPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Redistribution] Copy GPU to CPU"), RS_UNIT_BYTES },
  { N_ ("[Redistribution] Copy CPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Redistribution] Copy GPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Region IN] Copy GPU to CPU"), RS_UNIT_BYTES },
  { N_ ("[Region IN] Copy CPU to GPU"), RS_UNIT_BYTES },
  { N_ ("[Region IN] Copy GPU to GPU"), RS_UNIT_BYTES },
  { N_ ("GET_ACTUAL"), RS_UNIT_BYTES },
  { N_ ("Loop execution"), RS_UNIT_SECONDS },
  { N_ ("Data reorganization"), RS_UNIT_BYTES },
  { N_ ("Reduction"), RS_UNIT_SECONDS },
  { N_ ("GPU Runtime compilation"), RS_UNIT_SECONDS },
  { N_ ("Page lock host memory"), RS_UNIT_SECONDS },
};

/* The operation groups, which are the rows and columns of a record's matrix. "System" is always the
 * matrix's last group. The current layout has ten unused groups before it. */
static const struct {
  const char *id;
  const char *label;
} groups[] = {
  { "UserGrp", N_ ("User code") },           { "MsgPasGrp", N_ ("Message passing") },
  { "StartRedGrp", N_ ("Reduction start") }, { "WaitRedGrp", N_ ("Reduction wait") },
  { "RedGrp", N_ ("Other reduction") },      { "StartShdGrp", N_ ("Shadow start") },
  { "WaitShdGrp", N_ ("Shadow wait") },      { "ShdGrp", N_ ("Other shadow") },
  { "DistrGrp", N_ ("Distribution") },       { "ReDistrGrp", N_ ("Redistribution") },
  { "MapPLGrp", N_ ("Loop mapping") },       { "DoPLGrp", N_ ("Loop stepping") },
  { "ProgBlockGrp", N_ ("Program blocks") }, { "IOGrp", N_ ("I/O") },
  { "RemAccessGrp", N_ ("Remote access") },  { "UserDebGrp", N_ ("Debugging") },
  { "StatistGrp", N_ ("Statistics") },       { "SystemGrp", N_ ("System") },
};

gboolean
rs_dvm_knows_gpu_entries (const RsDvmRank *rank)
{
  /* The last entry was added in 2020. */
  return rank->entries_per_gpu == G_N_ELEMENTS (gpu_operations) ||
         rank->entries_per_gpu == G_N_ELEMENTS (gpu_operations) - 1;
}

/* DVM writes a negative time where there is none. */
static RsCell
time_cell (double seconds)
{
  return rs_cell_number (seconds >= 0 ? seconds : NAN);
}

static void
add_gpu_row (RsTable *table, const RsDvmRank *rank, const RsDvmGpuEntry *entry)
{
  gboolean is_named = entry->entry < G_N_ELEMENTS (gpu_operations);
  const char *operation = is_named ? gpu_operations[entry->entry].name : N_ ("Unknown operation");
  g_autofree char *label = is_named && !rs_dvm_knows_gpu_entries (rank)
                               ? g_strdup_printf (_ ("%s (unconfirmed)"), _ (operation))
                               : g_strdup (_ (operation));

  rs_table_add_cell (table, rs_cell_number (entry->gpu + 1));
  rs_table_add_cell (table, rs_cell_text (rank->decoded_gpu_names[entry->gpu]));
  rs_table_add_cell (table, rs_cell_number (entry->entry));
  rs_table_add_cell (table, rs_cell_labelled (operation, label));
  rs_table_add_cell (table, rs_cell_number (entry->count));
  rs_table_add_cell (table, time_cell (entry->productive));
  rs_table_add_cell (table, time_cell (entry->lost));
  RsUnit unit = is_named ? gpu_operations[entry->entry].unit : RS_UNIT_NONE;
  for (guint i = 0; i < G_N_ELEMENTS (entry->statistics); i++)
    rs_table_add_cell (table, rs_cell_quantity (entry->statistics[i], unit));
}

static RsTable *
gpu_table (const RsDvmRank *rank, RsDvmSpan entries)
{
  RsTable *table = rs_table_new (_ ("GPU"));
  rs_table_add_column (table, "gpu", _ ("GPU"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "name", _ ("Name"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "entry", _ ("Entry"), RS_UNIT_NONE, RS_COLUMN_DATA_ONLY);
  rs_table_add_column (table, "operation", _ ("Operation"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "count", _ ("Count"), RS_UNIT_COUNT, 0);
  rs_table_add_column (table, "productive", _ ("Productive"), RS_UNIT_SECONDS, 0);
  rs_table_add_column (table, "lost", _ ("Lost"), RS_UNIT_SECONDS, 0);
  rs_table_add_column (table, "min", _ ("Min"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "mean", _ ("Mean"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "max", _ ("Max"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "sum", _ ("Sum"), RS_UNIT_NONE, 0);
  for (guint i = 0; i < entries.n; i++)
    add_gpu_row (table, rank, &rank->gpu_entries.items[entries.first + i]);
  return table;
}

static RsTable *
thread_table (const RsDvmRank *rank, RsDvmSpan threads)
{
  RsTable *table = rs_table_new (_ ("Threads"));
  rs_table_add_column (table, "thread", _ ("Thread"), RS_UNIT_NONE, 0);
  rs_table_add_column (table, "user_time", _ ("Work"), RS_UNIT_SECONDS, 0);
  rs_table_add_column (table, "system_time", _ ("Overhead"), RS_UNIT_SECONDS, 0);
  for (guint i = 0; i < threads.n; i++) {
    const RsDvmThreadTimes *times = &rank->thread_times.items[threads.first + i];
    rs_table_add_cell (table, rs_cell_number (i + 1));
    rs_table_add_cell (table, time_cell (times->user));
    rs_table_add_cell (table, time_cell (times->system));
  }
  return table;
}

static void
add_group_cell (RsTable *table, const RsDvmRank *rank, guint group)
{
  guint system = G_N_ELEMENTS (groups) - 1;
  if (group < system || group == rank->n_groups - 1) {
    group = MIN (group, system);
    rs_table_add_cell (table, rs_cell_labelled (groups[group].id, _ (groups[group].label)));
  } else {
    g_autofree char *id = g_strdup_printf ("Grp%u", group);
    rs_table_add_cell (table, rs_cell_text (id));
  }
}

static RsTable *
matrix_table (const RsDvmRank *rank, RsDvmSpan cells)
{
  RsTable *table = rs_table_new (_ ("Own time by operation group"));
  rs_table_add_column (table, "called", _ ("Called"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "spent_in", _ ("Spent in"), RS_UNIT_NONE, RS_COLUMN_TEXT);
  rs_table_add_column (table, "calls", _ ("Calls"), RS_UNIT_COUNT, 0);
  rs_table_add_column (table, "productive", _ ("Productive"), RS_UNIT_SECONDS, 0);
  rs_table_add_column (table, "wasted", _ ("Wasted"), RS_UNIT_SECONDS, 0);
  for (guint i = 0; i < cells.n; i++) {
    const RsDvmCell *cell = &rank->cells.items[cells.first + i];
    add_group_cell (table, rank, cell->called);
    add_group_cell (table, rank, cell->spent_in);
    rs_table_add_cell (table, rs_cell_number (cell->calls));
    rs_table_add_cell (table, rs_cell_number (cell->productive));
    rs_table_add_cell (table, rs_cell_number (cell->wasted));
  }
  return table;
}

RsTable *
rs_dvm_tree_detail (gconstpointer tree, RsDetailKind kind, guint interval, guint slot)
{
  const RsDvmRank *rank = rs_dvm_tree_rank (tree, slot);
  const RsDvmRecord *record = rs_dvm_tree_record (tree, interval, slot);
  if (record == NULL)
    return NULL;
  if (kind == RS_DETAIL_GPU && record->gpu_entries.n > 0)
    return gpu_table (rank, record->gpu_entries);
  if (kind == RS_DETAIL_THREADS && record->thread_times.n > 0)
    return thread_table (rank, record->thread_times);
  if (kind == RS_DETAIL_MATRIX && record->cells.n > 0)
    return matrix_table (rank, record->cells);
  return NULL;
}
