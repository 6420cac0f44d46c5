/* Finds a table's header among its first lines, and tells what its columns are for. */
#pragma once

#include "core/formats/table/heading.h"

/* The characters that may separate columns. */
#define RS_TABLE_SEPARATORS ",;\t|"
#define RS_NO_FIELD G_MAXUINT

/* A field is a column that has a fixed meaning, which docs/formats/table.md gives. */
typedef enum {
  RS_FIELD_TIME,
  RS_FIELD_OWN_TIME,
  RS_FIELD_REGION,
  RS_FIELD_RANK,
  RS_FIELD_RANKS,
  RS_FIELD_THREAD,
  RS_FIELD_HOST,
  RS_FIELD_CALLS,
  RS_FIELD_STEP,
  RS_FIELD_CLASS,
  RS_FIELD_RUN,
  RS_FIELD_SOURCE,
  RS_FIELD_LINE,
  RS_N_FIELDS,
} RsField;

typedef struct {
  guint64 line;
  char separator;
  GArray *headings;
  guint column[RS_N_FIELDS]; /* or RS_NO_FIELD */
  GError *fault;             /* why it cannot be read, or NULL */
  /* The file may well not be a table of times, so it opens only if the user names it. */
  gboolean is_doubtful;
} RsTableHeader;

/* NULL if the text does not start like a table of times. */
RsTableHeader *rs_table_header_find (const char *head);
void rs_table_header_free (RsTableHeader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsTableHeader, rs_table_header_free)

static inline const RsHeading *
rs_table_heading (const RsTableHeader *self, guint column)
{
  return &g_array_index (self->headings, RsHeading, column);
}

static inline gboolean
rs_table_has (const RsTableHeader *self, RsField field)
{
  return self->column[field] != RS_NO_FIELD;
}

static inline gboolean
rs_table_is_field (const RsTableHeader *self, guint column)
{
  for (RsField field = 0; field < RS_N_FIELDS; field++)
    if (self->column[field] == column)
      return TRUE;
  return FALSE;
}
