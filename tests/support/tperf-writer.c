#include "support/tperf-writer.h"

#include <string.h>

#define TRAILER_VECTORS 10
#define TIME_VECTORS 4
#define LARGEST_COUNT 5000

RsTestTperf
rs_test_tperf_default (guint n_records)
{
  return (RsTestTperf){ .revision = 550,
                        .methodinfo = 94,
                        .rank_count = 4,
                        .columns = "TTTTCCCCSCCDDT",
                        .n_records = n_records,
                        .seed = 1,
                        .longest_gap = 8000000,
                        .tick = "1e-09" };
}

/* A pseudo-random number from 1 to `largest`. It depends only on its position, so a test can
 * compute any value again. */
static guint64
noise (const RsTestTperf *self, guint row, guint column, guint64 largest)
{
  guint64 bits = ((guint64) row << 32 | self->seed) * 32 + column;
  for (guint round = 0; round < 3; round++)
    bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
  return 1 + (bits >> 16) % largest;
}

guint64
rs_test_tperf_value (const RsTestTperf *self, guint record, guint column)
{
  char kind = self->columns[column];
  return kind == '0'
             ? 0
             : noise (self, record, column, kind == 'C' ? LARGEST_COUNT : self->longest_gap);
}

guint64
rs_test_tperf_trailer_value (const RsTestTperf *self, guint vector, guint element)
{
  guint64 max = noise (self, element, 16 + vector / 2,
                       vector < TIME_VECTORS ? self->longest_gap : LARGEST_COUNT);
  /* In a sum, one rank holds the maximum and the others half of it. */
  return vector % 2 == 1 ? max : max + max / 2 * (self->rank_count - 1);
}

static void
append_number (GString *text, guint64 number)
{
  char digits[24];
  char *start = digits + sizeof digits;
  *--start = '\n';
  do
    *--start = (char) ('0' + number % 10);
  while ((number /= 10) > 0);
  g_string_append_len (text, start, digits + sizeof digits - start);
}

static void
append_records (const RsTestTperf *self, GString *text)
{
  guint64 mask = self->wide_clock ? G_MAXUINT64 : G_MAXUINT32;
  guint64 clock = self->clock_start;
  guint32 cumulative = (guint32) self->clock_start;
  append_number (text, self->n_records * strlen (self->columns) + 1);
  for (guint record = 0; record < self->n_records; record++) {
    for (guint column = 0; self->columns[column] != '\0'; column++) {
      guint64 value = rs_test_tperf_value (self, record, column);
      if (self->columns[column] == 'T')
        value = (clock += value) & mask;
      else if (self->columns[column] == 'S')
        value = cumulative += (guint32) value;
      append_number (text, value);
    }
  }
}

char *
rs_test_tperf_text (const RsTestTperf *self)
{
  GString *text = g_string_new ("NEURON -- VERSION 7.2 made up for a test ");
  if (self->revision > 0)
    g_string_append_printf (text, "(%u+:0123456789ab)", self->revision);
  else
    g_string_append (text, "(93d41fafd)");
  g_string_append_printf (text,
                          "\n '--with-paranrn'\nspecial -mpi runs.hoc\n"
                          "methodinfo %u\nnhost %u\n%s@@@end header@@@\n",
                          self->methodinfo, self->rank_count,
                          self->more_header != NULL ? self->more_header : "");
  append_records (self, text);
  g_string_append_printf (text, "%s\n\n%d\n", self->tick, self->trailer ? TRAILER_VECTORS : 0);
  for (guint vector = 0; self->trailer && vector < TRAILER_VECTORS; vector++) {
    guint length = self->n_records - (vector < TIME_VECTORS);
    append_number (text, length);
    for (guint i = 0; i < length; i++)
      append_number (text, rs_test_tperf_trailer_value (self, vector, i));
  }
  return g_string_free (text, FALSE);
}
