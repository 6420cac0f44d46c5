/* A Caliper file, decoded from either layout (.cali or json-split). It has records, each of which
 * is a set of attribute values, and globals, which describe the whole run.
 *
 * Values are the nodes of a tree. A record has a list of references ("refs") to nodes, and holds
 * the values of those nodes and of all their ancestors. A value that belongs to just one record is
 * a node without a parent. */
#pragma once

#include "core/formats/reading.h"

#define RS_CALI_NONE G_MAXUINT
#define RS_CALI_CALL_STACK "source.function#callpath.address"

typedef struct {
  const char *name;
  const char *unit; /* these two may be NULL */
  const char *alias;
  gboolean is_nested; /* its values are regions */
  gboolean is_hidden;
  gboolean is_used; /* some record has it; set by rs_cali_file_finish */
} RsCaliAttribute;

typedef struct {
  guint attribute;
  guint parent; /* an earlier node, or RS_CALI_NONE */
  guint depth;
  const char *value;
} RsCaliNode;

typedef struct {
  guint first_ref;
  guint n_refs;
  guint64 number; /* its line in a .cali file, or its row in JSON */
} RsCaliRecord;

typedef struct {
  const char *name;
  const char *value;
} RsCaliGlobal;

typedef struct {
  GStringChunk *strings;
  GArray *attributes;
  GArray *nodes;
  GArray *refs; /* guint: nodes */
  GArray *records;
  GArray *globals;
  gboolean is_json;
  gboolean is_cut_short;
  GArray *steps; /* the records that describe blocks of a loop; see rs_cali_file_finish */
} RsCaliFile;

RsCaliFile *rs_cali_file_new (void);
void rs_cali_file_free (RsCaliFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsCaliFile, rs_cali_file_free)

/* These fill an empty RsCaliFile. rs_cali_read_stream_head reads only the start of a file, and
 * stops quietly at its last whole line or at the first error. */
gboolean rs_cali_read_stream (RsCaliFile *file, RsLines *lines, GError **error);
void rs_cali_read_stream_head (RsCaliFile *file, const char *head);
gboolean rs_cali_read_json (RsCaliFile *file, RsLines *lines, GError **error);

/* The readers of the two layouts build the file with these. Strings are copied. The first two
 * return an index, or RS_CALI_NONE on failure. */
guint rs_cali_file_add_attribute (RsCaliFile *self, RsCaliAttribute attribute, GError **error);
guint rs_cali_file_add_node (RsCaliFile *self, guint attribute, guint parent, const char *value,
                             GError **error);
/* The record is made of the refs from `first_ref` to the last. */
void rs_cali_file_add_record (RsCaliFile *self, guint first_ref, guint64 number);
void rs_cali_file_add_global (RsCaliFile *self, const char *name, const char *value);
/* Moves the steps out of the records, and notes which attributes the others use. */
void rs_cali_file_finish (RsCaliFile *self);

static inline const RsCaliAttribute *
rs_cali_attribute (const RsCaliFile *self, guint index)
{
  return &g_array_index (self->attributes, RsCaliAttribute, index);
}

static inline const RsCaliNode *
rs_cali_node (const RsCaliFile *self, guint index)
{
  return &g_array_index (self->nodes, RsCaliNode, index);
}

static inline guint
rs_cali_ref (const RsCaliFile *self, const RsCaliRecord *record, guint nth)
{
  return g_array_index (self->refs, guint, record->first_ref + nth);
}

/* RS_CALI_NONE if there is no such attribute. */
guint rs_cali_find_attribute (const RsCaliFile *self, const char *name);
/* These two return NULL if there is none. `attribute` may be RS_CALI_NONE. */
const char *rs_cali_find_global (const RsCaliFile *self, const char *name);
const char *rs_cali_get_text (const RsCaliFile *self, const RsCaliRecord *record, guint attribute);
/* NaN if there is none. Fails if the value is no number. */
gboolean rs_cali_get_number (const RsCaliFile *self, const RsCaliRecord *record, guint attribute,
                             double *number, GError **error);
/* NaN unless all of the text, which may be NULL, is a finite number. */
double rs_cali_parse_number (const char *text);

/* Sorts records by the numeric value of an attribute. Those without it come last, and the sort is
 * stable. */
void rs_cali_sort_records (const RsCaliFile *self, GArray *records, guint attribute);
