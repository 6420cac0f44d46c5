#include "support/cubex-writer.h"

#include <string.h>
#include <zlib.h>

#include "support/support.h"

static const guint8 zeros[512];

static void
append_text (GByteArray *bytes, const char *text)
{
  g_byte_array_append (bytes, (const guint8 *) text, strlen (text));
}

static void
append_number (GByteArray *bytes, guint64 bits, guint size, gboolean big_endian)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (bytes, &(guint8){ bits >> 8 * (big_endian ? size - 1 - i : i) }, 1);
}

void
rs_test_tar_add (GByteArray *archive, const char *name, const void *content, gsize size)
{
  char header[512] = "";
  g_strlcpy (header, name, 100);
  g_snprintf (header + 124, 12, "%011lo", (gulong) size);
  header[156] = '0';
  g_strlcpy (header + 257, "ustar", 6);
  g_byte_array_append (archive, (const guint8 *) header, sizeof header);
  g_byte_array_append (archive, content, size);
  g_byte_array_append (archive, zeros, (512 - size % 512) % 512);
}

static guint
count_nodes (const RsTestCube *cube)
{
  guint n = 0;
  while (cube->nodes[n].name != NULL)
    n++;
  return n;
}

/* Follows the format's own wording, with a stack of the nodes still to expand. */
static GArray *
walk (const RsTestCube *cube, gboolean inclusive)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));
  const RsTestCubeNode *nodes = cube->nodes;
  for (guint root = 0; nodes[root].name != NULL; root++) {
    if (inclusive && nodes[root].level > 0)
      continue;
    g_array_append_val (order, root);
    GQueue stack = G_QUEUE_INIT;
    if (inclusive)
      g_queue_push_head (&stack, GUINT_TO_POINTER (root));
    while (stack.length > 0) {
      guint node = GPOINTER_TO_UINT (g_queue_pop_head (&stack));
      guint first = order->len;
      for (guint i = node + 1; nodes[i].name != NULL && nodes[i].level > nodes[node].level; i++)
        if (nodes[i].level == nodes[node].level + 1)
          g_array_append_val (order, i);
      for (guint i = order->len; i > first; i--)
        g_queue_push_head (&stack, GUINT_TO_POINTER (g_array_index (order, guint, i - 1)));
    }
  }
  return order;
}

/* NULL for a row of zeros. */
static GByteArray *
encode_row (const RsTestCube *cube, const RsTestCubeMetric *metric, guint node)
{
  guint width = cube->n_ranks * cube->n_threads;
  const char *integer = strstr (metric->dtype, "INT");
  guint size = integer != NULL ? g_ascii_strtoull (integer + 3, NULL, 10) / 8 : 8;
  g_autoptr (GByteArray) row = g_byte_array_new ();
  gboolean is_tuple = g_str_equal (metric->dtype, "TAU_ATOMIC");
  gboolean any = FALSE;
  for (guint i = width; i > 0; i--) {
    double value = metric->values[(gsize) node * width + i - 1];
    guint64 bits = (guint64) (gint64) value;
    if (integer == NULL)
      memcpy (&bits, &value, sizeof bits);
    if (is_tuple)
      g_byte_array_append (row, zeros, 20);
    append_number (row, bits, size, cube->big_endian);
    if (is_tuple)
      g_byte_array_append (row, zeros, 8);
    any |= value != 0;
  }
  return any ? g_steal_pointer (&row) : NULL;
}

static void
add_metric (GByteArray *archive, const RsTestCube *cube, guint id)
{
  const RsTestCubeMetric *metric = &cube->metrics[id];
  gboolean big = cube->big_endian;
  g_autoptr (GArray) order = walk (cube, g_str_equal (metric->type, "INCLUSIVE"));
  g_autoptr (GByteArray) positions = g_byte_array_new ();
  g_autoptr (GByteArray) table = g_byte_array_new ();
  g_autoptr (GByteArray) rows = g_byte_array_new ();
  for (guint position = 0; position < order->len; position++) {
    /* The ids of call nodes run backwards too. */
    guint place = g_str_equal (metric->type, "SIMPLE") ? order->len - 1 - position : position;
    g_autoptr (GByteArray) row = encode_row (cube, metric, g_array_index (order, guint, place));
    if (row == NULL)
      continue;
    uLongf size = compressBound (row->len);
    g_autofree guint8 *packed = g_malloc (size);
    if (cube->compressed) {
      g_assert_cmpint (compress (packed, &size, row->data, row->len), ==, Z_OK);
      append_number (table, (guint64) positions->len / 4 * row->len, 8, big);
      append_number (table, rows->len, 8, big);
      append_number (table, size, 8, big);
    }
    g_byte_array_append (rows, cube->compressed ? packed : row->data,
                         cube->compressed ? size : row->len);
    append_number (positions, position, 4, big);
  }

  g_autoptr (GByteArray) index = g_byte_array_new ();
  append_text (index, "CUBEX.INDEX");
  append_number (index, 1, 4, big);
  append_number (index, 1, 3, TRUE); /* version 0, sparse */
  append_number (index, positions->len / 4, 4, big);
  g_byte_array_append (index, positions->data, positions->len);
  g_autoptr (GByteArray) data = g_byte_array_new ();
  append_text (data, cube->compressed ? "ZCUBEX.DATA" : "CUBEX.DATA");
  append_number (data, positions->len / 4, cube->compressed ? 8 : 0, big);
  g_byte_array_append (data, table->data, table->len);
  g_byte_array_append (data, rows->data, rows->len);

  g_autofree char *data_name = g_strdup_printf ("%u.data", id);
  g_autofree char *index_name = g_strdup_printf ("%u.index", id);
  rs_test_tar_add (archive, data_name, data->data, data->len);
  rs_test_tar_add (archive, index_name, index->data, index->len);
}

static void
describe_program (GString *xml, const RsTestCube *cube)
{
  guint n = count_nodes (cube);
  g_string_append (xml, "<program>\n");
  for (guint i = 0; i < n; i++) {
    const RsTestCubeNode *node = &cube->nodes[i];
    g_autofree char *region = g_markup_printf_escaped (
        "<region id=\"%u\" mod=\"%s\" begin=\"%d\" end=\"%d\"><name>%s</name>"
        "<paradigm>%s</paradigm><role>%s</role><url/></region>\n",
        i, node->paradigm ? "LIBRARY" : "app.c", node->paradigm ? -1 : (int) (10 * i + 1),
        node->paradigm ? -1 : (int) (10 * i + 9), node->name,
        node->paradigm ? node->paradigm : "compiler", node->role ? node->role : "function");
    g_string_append (xml, region);
  }
  for (guint i = 0; i < n; i++) {
    g_string_append_printf (xml, "<cnode id=\"%u\" calleeId=\"%u\">\n", n - 1 - i, i);
    for (guint open = cube->nodes[i].level + 1; open > cube->nodes[i + 1].level; open--)
      g_string_append (xml, "</cnode>\n");
  }
  g_string_append (xml, "</program>\n");
}

static void
describe_system (GString *xml, const RsTestCube *cube)
{
  guint column = cube->n_ranks * cube->n_threads;
  g_string_append (xml, "<system><systemtreenode><name>machine m</name><class>machine</class>\n");
  g_string_append (xml, cube->groups != NULL ? cube->groups : "");
  for (guint rank = 0; cube->groups == NULL && rank < cube->n_ranks; rank++) {
    g_string_append_printf (xml,
                            "<systemtreenode><name>node host%u</name><class>node</class>\n"
                            "<locationgroup><rank>%u</rank><type>process</type>\n",
                            rank, rank);
    for (guint thread = 0; thread < cube->n_threads; thread++)
      g_string_append_printf (xml,
                              "<location Id=\"%u\"><rank>%u</rank><type>thread</type></location>\n",
                              --column, thread);
    g_string_append (xml, "</locationgroup></systemtreenode>\n");
  }
  g_string_append (xml, "</systemtreenode></system>\n");
}

GByteArray *
rs_test_cubex_bytes (const RsTestCube *cube)
{
  GByteArray *archive = g_byte_array_new ();
  g_autoptr (GString) xml = g_string_new ("<?xml version=\"1.0\"?>\n<cube version=\"4.4\">\n"
                                          "<attr key=\"Creator\" value=\"tests\"/>\n<metrics>\n");
  for (guint id = 0; cube->metrics[id].name != NULL; id++) {
    const RsTestCubeMetric *metric = &cube->metrics[id];
    g_string_append_printf (xml,
                            "<metric id=\"%u\" type=\"%s\"><uniq_name>%s</uniq_name>"
                            "<dtype>%s</dtype><uom>%s</uom></metric>\n",
                            id, metric->type, metric->name, metric->dtype, metric->unit);
    if (metric->values != NULL)
      add_metric (archive, cube, id);
  }
  g_string_append (xml, "</metrics>\n");
  describe_program (xml, cube);
  describe_system (xml, cube);
  g_string_append (xml, "</cube>\n");
  for (const char *const *edit = cube->edits; edit != NULL && *edit != NULL; edit += 2)
    g_assert_cmpuint (g_string_replace (xml, edit[0], edit[1], 1), ==, 1);
  rs_test_tar_add (archive, "anchor.xml", xml->str, xml->len);
  return g_byte_array_append (archive, (const guint8[1024]){ 0 }, 1024);
}

const char *
rs_test_write_cubex (const char *relative, const RsTestCube *cube)
{
  g_autoptr (GByteArray) bytes = rs_test_cubex_bytes (cube);
  return rs_test_write (relative, bytes->data, bytes->len);
}
