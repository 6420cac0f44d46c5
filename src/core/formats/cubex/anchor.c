#include "core/formats/cubex/anchor.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_METRICS 2000
#define MAX_LOCATIONS (4 * RS_MAX_RANKS)
#define PIECE_SIZE (1U << 18)

typedef enum {
  IN_DOCUMENT,
  IN_CUBE,
  IN_METRICS,
  IN_METRIC,
  IN_PROGRAM,
  IN_REGION,
  IN_NODE,
  IN_SYSTEM,
  IN_MACHINE,
  IN_GROUP,
  IN_LOCATION,
  IN_ATTRIBUTE,
  IN_GROUP_ATTRIBUTE,
  IN_PARAMETER,
  IN_FIELD,
  IN_UNKNOWN,
} Context;

/* An open element. */
typedef struct {
  Context context;
  gpointer item; /* what it describes; for a field, where its text goes */
  guint node;    /* the nearest call node */
} Frame;

typedef struct {
  RsCubeAnchor *anchor;
  GArray *frames;
  GString *text;
} Parser;

typedef struct {
  const char *element;
  const char **names;
  const char **values;
} Tag;

static const struct {
  Context parent;
  const char *element;
  Context context;
  gsize field;
} grammar[] = {
  { IN_DOCUMENT, "cube", IN_CUBE, 0 },
  { IN_CUBE, "attr", IN_ATTRIBUTE, 0 },
  { IN_CUBE, "metrics", IN_METRICS, 0 },
  { IN_CUBE, "program", IN_PROGRAM, 0 },
  { IN_CUBE, "system", IN_SYSTEM, 0 },
  { IN_METRICS, "metric", IN_METRIC, 0 },
  { IN_METRIC, "metric", IN_METRIC, 0 },
  { IN_METRIC, "uniq_name", IN_FIELD, offsetof (RsCubeMetric, name) },
  { IN_METRIC, "disp_name", IN_FIELD, offsetof (RsCubeMetric, label) },
  { IN_METRIC, "descr", IN_FIELD, offsetof (RsCubeMetric, description) },
  { IN_METRIC, "dtype", IN_FIELD, offsetof (RsCubeMetric, dtype) },
  { IN_METRIC, "uom", IN_FIELD, offsetof (RsCubeMetric, unit) },
  { IN_PROGRAM, "region", IN_REGION, 0 },
  { IN_REGION, "name", IN_FIELD, offsetof (RsCubeRegion, name) },
  { IN_REGION, "paradigm", IN_FIELD, offsetof (RsCubeRegion, paradigm) },
  { IN_REGION, "role", IN_FIELD, offsetof (RsCubeRegion, role) },
  { IN_PROGRAM, "cnode", IN_NODE, 0 },
  { IN_NODE, "cnode", IN_NODE, 0 },
  { IN_NODE, "parameter", IN_PARAMETER, 0 },
  { IN_SYSTEM, "systemtreenode", IN_MACHINE, 0 },
  { IN_MACHINE, "systemtreenode", IN_MACHINE, 0 },
  { IN_MACHINE, "name", IN_FIELD, offsetof (RsCubePlace, name) },
  { IN_MACHINE, "class", IN_FIELD, offsetof (RsCubePlace, class) },
  { IN_MACHINE, "locationgroup", IN_GROUP, 0 },
  { IN_GROUP, "name", IN_FIELD, offsetof (RsCubePlace, name) },
  { IN_GROUP, "attr", IN_GROUP_ATTRIBUTE, 0 },
  { IN_GROUP, "rank", IN_FIELD, offsetof (RsCubePlace, rank) },
  { IN_GROUP, "type", IN_FIELD, offsetof (RsCubePlace, type) },
  { IN_GROUP, "location", IN_LOCATION, 0 },
  { IN_LOCATION, "name", IN_FIELD, offsetof (RsCubePlace, name) },
  { IN_LOCATION, "rank", IN_FIELD, offsetof (RsCubePlace, rank) },
  { IN_LOCATION, "type", IN_FIELD, offsetof (RsCubePlace, type) },
  /* The system tree of Cube 4.0. */
  { IN_SYSTEM, "machine", IN_MACHINE, 0 },
  { IN_MACHINE, "node", IN_MACHINE, 0 },
  { IN_MACHINE, "process", IN_GROUP, 0 },
  { IN_GROUP, "thread", IN_LOCATION, 0 },
};

static const char *
find_attribute (const Tag *tag, const char *name)
{
  for (guint i = 0; tag->names[i] != NULL; i++)
    if (g_ascii_strcasecmp (tag->names[i], name) == 0)
      return tag->values[i];
  return "";
}

static const char *
keep (Parser *self, const char *text)
{
  return g_string_chunk_insert_const (self->anchor->strings, text);
}

static gboolean
read_id (const Tag *tag, const char *name, guint *id, GError **error)
{
  const char *text = find_attribute (tag, name);
  guint64 number = 0;
  if (!g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &number, NULL))
    return rs_fail (error, RS_ERROR_DAMAGED,
                    _ ("expected a whole number as the %s of a %s, found “%.40s”"), name,
                    tag->element, text);
  *id = (guint) number;
  return TRUE;
}

static guint
read_line_number (const Tag *tag, const char *name)
{
  gint64 line = g_ascii_strtoll (find_attribute (tag, name), NULL, 10);
  return line > 0 && line <= G_MAXINT ? (guint) line : 0;
}

static gpointer
add_item (GPtrArray *items, gconstpointer item, gsize size)
{
  g_ptr_array_add (items, g_memdup2 (item, size));
  return items->pdata[items->len - 1];
}

static gboolean
start_metric (Parser *self, const Tag *tag, Frame *frame, GError **error)
{
  static const RsCubeMetric blank = { 0, NULL, FALSE, FALSE, "", "", "", "", "", "" };
  RsCubeMetric *metric = add_item (self->anchor->metrics, &blank, sizeof blank);
  metric->parent = frame->item;
  metric->is_hidden = g_str_equal (find_attribute (tag, "viztype"), "GHOST");
  metric->type = keep (self, find_attribute (tag, "type"));
  frame->item = metric;
  return read_id (tag, "id", &metric->id, error) &&
         rs_check_limit (self->anchor->metrics->len, MAX_METRICS, _ ("metrics"), error);
}

static gboolean
start_region (Parser *self, const Tag *tag, Frame *frame, GError **error)
{
  guint id = 0;
  if (!read_id (tag, "id", &id, error))
    return FALSE;
  RsCubeRegion *region = frame->item = g_new0 (RsCubeRegion, 1);
  region->name = region->paradigm = region->role = "";
  region->file = keep (self, find_attribute (tag, "mod"));
  region->line = read_line_number (tag, "begin");
  region->end_line = read_line_number (tag, "end");
  if (!g_hash_table_insert (self->anchor->regions, GUINT_TO_POINTER (id), region))
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("two regions have the id %u"), id);
  return rs_check_limit (g_hash_table_size (self->anchor->regions), RS_MAX_INTERVALS, _ ("regions"),
                         error);
}

static gboolean
start_node (Parser *self, const Tag *tag, Frame *frame, GError **error)
{
  GPtrArray *nodes = self->anchor->nodes;
  RsCubeNode *node = frame->item = add_item (nodes, &(RsCubeNode){ 0 }, sizeof *node);
  node->parent = frame->node;
  frame->node = nodes->len - 1;
  return read_id (tag, "id", &node->id, error) &&
         read_id (tag, "calleeId", &node->region_id, error) &&
         rs_check_limit (nodes->len, RS_MAX_INTERVALS, _ ("intervals"), error);
}

static void
add_parameter (const Tag *tag, RsCubeNode *node)
{
  if (node->parameters == NULL)
    node->parameters = g_string_new (NULL);
  g_string_append_printf (node->parameters, "%s%s=%s", node->parameters->len > 0 ? ", " : "",
                          find_attribute (tag, "parkey"), find_attribute (tag, "parvalue"));
}

static gboolean
start_place (GPtrArray *places, Frame *frame, const char *what, GError **error)
{
  RsCubePlace place = { frame->item, "", "", "", "", "", 0 };
  frame->item = add_item (places, &place, sizeof place);
  return rs_check_limit (places->len, (guint64) MAX_LOCATIONS, what, error);
}

static void
keep_attribute (Parser *self, const Tag *tag, const char *key, const char **value)
{
  if (g_str_equal (find_attribute (tag, "key"), key))
    *value = keep (self, find_attribute (tag, "value"));
}

/* On entry, the frame is a copy of its parent's, with only the context changed. */
static gboolean
start_item (Parser *self, const Tag *tag, Frame *frame, GError **error)
{
  RsCubeAnchor *anchor = self->anchor;
  switch (frame->context) {
  case IN_METRIC:
    return start_metric (self, tag, frame, error);
  case IN_REGION:
    return start_region (self, tag, frame, error);
  case IN_NODE:
    return start_node (self, tag, frame, error);
  case IN_MACHINE:
    return start_place (anchor->machines, frame, _ ("ranks"), error);
  case IN_GROUP:
    return start_place (anchor->groups, frame, _ ("ranks"), error);
  case IN_LOCATION:
    return start_place (anchor->locations, frame, _ ("threads"), error) &&
           read_id (tag, "Id", &((RsCubePlace *) frame->item)->column, error);
  case IN_PARAMETER:
    add_parameter (tag, frame->item);
    return TRUE;
  case IN_ATTRIBUTE:
    keep_attribute (self, tag, "Creator", &anchor->creator);
    keep_attribute (self, tag, "CUBE_CT_AGGR", &anchor->root_aggregation);
    keep_attribute (self, tag, "CLUSTERING", &anchor->clustering);
    keep_attribute (self, tag, "CLUSTER ROOT CNODE ID", &anchor->cluster_root);
    return TRUE;
  case IN_GROUP_ATTRIBUTE:
    keep_attribute (self, tag, "Creating location group", &((RsCubePlace *) frame->item)->creator);
    return TRUE;
  default:
    return TRUE;
  }
}

static Frame *
innermost (Parser *self)
{
  return &g_array_index (self->frames, Frame, self->frames->len - 1);
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  Parser *self = data;
  Frame frame = *innermost (self);
  Context parent = frame.context;
  frame.context = IN_UNKNOWN;
  for (guint i = 0; i < G_N_ELEMENTS (grammar) && frame.context == IN_UNKNOWN; i++) {
    if (grammar[i].parent == parent && g_str_equal (grammar[i].element, element)) {
      frame.context = grammar[i].context;
      if (frame.context == IN_FIELD)
        frame.item = (char *) frame.item + grammar[i].field;
    }
  }
  if (parent == IN_DOCUMENT && frame.context != IN_CUBE) {
    g_set_error (error, RS_ERROR, RS_ERROR_DAMAGED, _ ("expected the element cube, found “%.40s”"),
                 element);
    return;
  }
  /* The document, the cube and the program lie above the call nodes. */
  guint depth = self->frames->len > 4 ? self->frames->len - 4 : 0;
  g_string_truncate (self->text, 0);
  if (rs_check_limit (depth, RS_MAX_DEPTH, _ ("levels of nesting"), error) &&
      start_item (self, &(Tag){ element, names, values }, &frame, error))
    g_array_append_val (self->frames, frame);
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  Parser *self = data;
  if (innermost (self)->context == IN_FIELD)
    g_string_append_len (self->text, text, (gssize) length);
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Parser *self = data;
  const Frame *frame = innermost (self);
  if (frame->context == IN_FIELD)
    *(const char **) frame->item = keep (self, g_strstrip (self->text->str));
  else if (frame->context == IN_NODE)
    ((RsCubeNode *) frame->item)->end = self->anchor->nodes->len;
  g_array_set_size (self->frames, self->frames->len - 1);
}

static gboolean
feed (Parser *self, const char *xml, RsReading *reading, GError **error)
{
  gsize length = strlen (xml);
  static const GMarkupParser callbacks = { on_start, on_end, on_text, NULL, NULL };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, self, NULL);
  g_autoptr (GError) failure = NULL;
  for (gsize at = 0; at < length && failure == NULL; at += PIECE_SIZE) {
    if (!rs_reading_advance (reading, 0, error))
      return FALSE;
    g_markup_parse_context_parse (context, xml + at, (gssize) MIN (length - at, PIECE_SIZE),
                                  &failure);
  }
  if (failure == NULL && g_markup_parse_context_end_parse (context, &failure))
    return TRUE;
  if (failure->domain != RS_ERROR)
    return rs_fail (error, RS_ERROR_DAMAGED, _ ("anchor.xml is not well-formed XML: %.300s"),
                    failure->message);
  int line = 0;
  int column = 0;
  g_markup_parse_context_get_position (context, &line, &column);
  /* The parser stands just past the tag, which may be at the start of the next line. */
  line -= column == 1;
  return rs_fail (error, failure->code, _ ("anchor.xml, line %d: %s"), line, failure->message);
}

static void
node_free (gpointer data)
{
  RsCubeNode *node = data;
  if (node->parameters != NULL)
    g_string_free (node->parameters, TRUE);
  g_free (node);
}

RsCubeAnchor *
rs_cube_anchor_parse (const char *xml, RsReading *reading, GError **error)
{
  g_autoptr (RsCubeAnchor) anchor = g_new0 (RsCubeAnchor, 1);
  anchor->metrics = g_ptr_array_new_with_free_func (g_free);
  anchor->regions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  anchor->nodes = g_ptr_array_new_with_free_func (node_free);
  anchor->locations = g_ptr_array_new_with_free_func (g_free);
  anchor->groups = g_ptr_array_new_with_free_func (g_free);
  anchor->machines = g_ptr_array_new_with_free_func (g_free);
  anchor->creator = anchor->root_aggregation = anchor->clustering = anchor->cluster_root = "";
  anchor->strings = g_string_chunk_new (4096);

  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GString) field = g_string_new (NULL);
  Frame document = { .context = IN_DOCUMENT, .node = RS_CUBE_NO_NODE };
  g_array_append_val (frames, document);
  if (!feed (&(Parser){ anchor, frames, field }, xml, reading, error))
    return NULL;
  return g_steal_pointer (&anchor);
}

void
rs_cube_anchor_free (RsCubeAnchor *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->metrics);
  g_hash_table_unref (self->regions);
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->locations);
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->machines);
  g_string_chunk_free (self->strings);
  g_free (self);
}
