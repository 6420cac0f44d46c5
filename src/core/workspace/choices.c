#include "core/workspace/choices.h"

#include "core/analysis/compare/compare.h"
#include "core/workspace/stored-properties.h"

typedef enum {
  BOOLEAN,
  INT,
  DOUBLE,
  STRING,
  LIST
} Kind;

/* Where a choice is stored between sessions. */
typedef enum {
  WITH_THE_WORK, /* in a saved comparison */
  WITH_THE_DESKTOP,
  WITH_BOTH,
} Keeping;

typedef struct {
  const char *name;
  Kind kind;
  RsChanges changes;
  gboolean of_one_run;
  Keeping kept;
  double number;    /* the default of a boolean or a number */
  const char *text; /* the default of a string */
} Choice;

static const Choice choices[] = {
  /* How files are read. The window has no control for "class-patterns" or "report": they come from
   * a comparison that the command line saved. */
  { "encoding", STRING, .changes = RS_CHANGED_ENCODING, .kept = WITH_BOTH },
  { "classes", LIST, .changes = RS_CHANGED_CLASSES },
  { "class-patterns", LIST, .changes = RS_CHANGED_CLASSES },
  { "report", STRING, .changes = 0 },
  { "formulas", LIST, .changes = RS_CHANGED_FORMULAS },
  { "source-folder", STRING, .changes = RS_CHANGED_SOURCE_FOLDER, .kept = WITH_THE_DESKTOP },

  /* The list of runs: see run-order.h. */
  { "runs-search", STRING, .changes = RS_CHANGED_OPEN_RUNS },
  { "runs-where", LIST, .changes = RS_CHANGED_OPEN_RUNS },
  { "runs-sort", STRING, .changes = RS_CHANGED_OPEN_RUNS },

  { "page", STRING, .changes = RS_CHANGED_LAYOUT, .text = "breakdown" },
  { "panel", STRING, .changes = RS_CHANGED_LAYOUT, .text = "findings" },
  { "show-runs", BOOLEAN, .changes = RS_CHANGED_LAYOUT, .number = TRUE, .kept = WITH_THE_DESKTOP },
  { "show-details", BOOLEAN, .changes = RS_CHANGED_LAYOUT, .number = TRUE,
    .kept = WITH_THE_DESKTOP },
  /* "runs" or "details": a pane that the user opened although the window had folded it away. */
  { "unfolded", STRING, .changes = RS_CHANGED_LAYOUT, .kept = WITH_THE_DESKTOP },
  { "dark", BOOLEAN, .changes = RS_CHANGED_LAYOUT, .kept = WITH_THE_DESKTOP },

  /* Exported figures. The paper size is in millimetres, and the other size in pixels. */
  { "export-width", INT, .changes = 0, .number = 1600, .kept = WITH_THE_DESKTOP },
  { "export-height", INT, .changes = 0, .number = 900, .kept = WITH_THE_DESKTOP },
  { "export-paper-width", DOUBLE, .changes = 0, .number = 86, .kept = WITH_THE_DESKTOP },
  { "export-paper-height", DOUBLE, .changes = 0, .number = 60, .kept = WITH_THE_DESKTOP },
  { "export-unit", STRING, .changes = 0, .text = "px", .kept = WITH_THE_DESKTOP },
  { "export-format", STRING, .changes = 0, .text = "png", .kept = WITH_THE_DESKTOP },
  { "export-dpi", INT, .changes = 0, .number = 300, .kept = WITH_THE_DESKTOP },
  { "export-font-size", DOUBLE, .changes = 0, .kept = WITH_THE_DESKTOP },
  { "export-top", INT, .changes = 0 },
  { "export-words", LIST, .changes = 0 },

  /* The interval table. table-order.h describes the sort orders. */
  { "search", STRING, .changes = RS_CHANGED_OUTLINE },
  { "least-percent", DOUBLE, .changes = RS_CHANGED_OUTLINE },
  { "fold", BOOLEAN, .changes = RS_CHANGED_OUTLINE, .number = TRUE },
  { "focus", INT, .changes = RS_CHANGED_OUTLINE, .of_one_run = TRUE },
  { "sort", STRING, .changes = RS_CHANGED_OUTLINE },
  { "columns", LIST, .changes = RS_CHANGED_COLUMNS, .kept = WITH_BOTH },

  /* The pages. NAME-from and NAME-to are the visible part of the chart's axis, from 0 to 1. */
  { "breakdown-chart", STRING, .changes = RS_CHANGED_CHART, .of_one_run = TRUE },
  { "breakdown-metric", STRING,
    .changes = RS_CHANGED_CHART | RS_CHANGED_OUTLINE | RS_CHANGED_COLUMNS },
  { "breakdown-from", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },
  { "breakdown-to", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },

  { "ranks-chart", STRING, .changes = RS_CHANGED_CHART, .text = "bars" },
  { "ranks-metric", STRING, .changes = RS_CHANGED_CHART },
  { "ranks-threads", BOOLEAN, .changes = RS_CHANGED_CHART, .number = TRUE },
  { "ranks-from", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },
  { "ranks-to", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },

  { "steps-chart", STRING, .changes = RS_CHANGED_CHART },
  { "steps-scale", STRING, .changes = RS_CHANGED_CHART, .text = "times" },
  { "steps-wall-time", BOOLEAN, .changes = RS_CHANGED_CHART },
  { "steps-columns", LIST, .changes = RS_CHANGED_CHART, .of_one_run = TRUE },
  { "steps-from", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },
  { "steps-to", DOUBLE, .changes = RS_CHANGED_ZOOM, .of_one_run = TRUE },

  { "compare-metric", STRING, .changes = RS_CHANGED_COMPARISON },
  { "compare-limit", DOUBLE, .changes = RS_CHANGED_COMPARISON, .number = RS_DEFAULT_LIMIT },
  { "compare-elapsed", DOUBLE, .changes = RS_CHANGED_COMPARISON },
  { "compare-other", INT, .changes = RS_CHANGED_CHART | RS_CHANGED_TABLE },
  { "compare-row", INT, .changes = RS_CHANGED_CHART },
  { "compare-chart", STRING, .changes = RS_CHANGED_CHART },
  { "compare-search", STRING, .changes = RS_CHANGED_CHART | RS_CHANGED_TABLE },
  { "compare-shape", STRING, .changes = RS_CHANGED_TABLE, .text = "top-down" },
  { "compare-fold", BOOLEAN, .changes = RS_CHANGED_TABLE, .number = TRUE },
  { "compare-sort", STRING, .changes = 0 },
  { "compare-from", DOUBLE, .changes = RS_CHANGED_ZOOM },
  { "compare-to", DOUBLE, .changes = RS_CHANGED_ZOOM },

  { "scaling-weak", BOOLEAN, .changes = RS_CHANGED_SCALING },
  { "scaling-metric", STRING, .changes = RS_CHANGED_SCALING },
  { "scaling-against", STRING, .changes = RS_CHANGED_SCALING },
  { "scaling-predict", STRING, .changes = RS_CHANGED_SCALING },
  { "scaling-group-by", LIST, .changes = RS_CHANGED_SCALING },
  { "scaling-series", STRING, .changes = RS_CHANGED_CHART | RS_CHANGED_TABLE },
  { "scaling-hidden", LIST, .changes = RS_CHANGED_CHART },
  { "scaling-chart", STRING, .changes = RS_CHANGED_CHART | RS_CHANGED_TABLE, .text = "time" },
  { "scaling-each-repeat", BOOLEAN, .changes = RS_CHANGED_TABLE },
  { "scaling-sort", STRING, .changes = 0 },
  { "scaling-from", DOUBLE, .changes = RS_CHANGED_ZOOM },
  { "scaling-to", DOUBLE, .changes = RS_CHANGED_ZOOM },
};

#define N_CHOICES G_N_ELEMENTS (choices)

struct _RsChoices {
  GObject parent_instance;
  GValue values[N_CHOICES];
};

G_DEFINE_TYPE (RsChoices, rs_choices, G_TYPE_OBJECT)

static GParamSpec *properties[N_CHOICES];

static const GValue *
value_of (RsChoices *self, const char *name)
{
  for (guint i = 0; i < N_CHOICES; i++)
    if (g_str_equal (choices[i].name, name))
      return &self->values[i];
  g_error ("there is no choice named %s", name);
}

gboolean
rs_choices_get_boolean (RsChoices *self, const char *name)
{
  return g_value_get_boolean (value_of (self, name));
}

int
rs_choices_get_int (RsChoices *self, const char *name)
{
  return g_value_get_int (value_of (self, name));
}

double
rs_choices_get_double (RsChoices *self, const char *name)
{
  return g_value_get_double (value_of (self, name));
}

const char *
rs_choices_get_string (RsChoices *self, const char *name)
{
  const char *text = g_value_get_string (value_of (self, name));
  return text[0] != '\0' ? text : NULL;
}

const char *const *
rs_choices_get_list (RsChoices *self, const char *name)
{
  return g_value_get_boxed (value_of (self, name));
}

gboolean
rs_choices_list_has (RsChoices *self, const char *name, const char *item)
{
  const char *const *list = rs_choices_get_list (self, name);
  return list != NULL && g_strv_contains (list, item);
}

void
rs_choices_list_put (RsChoices *self, const char *name, const char *item, gboolean present)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (const char *const *old = rs_choices_get_list (self, name); old != NULL && *old != NULL;
       old++)
    if (!g_str_equal (*old, item))
      g_strv_builder_add (builder, *old);
  if (present)
    g_strv_builder_add (builder, item);
  g_auto (GStrv) list = g_strv_builder_end (builder);
  g_object_set (self, name, list, NULL);
}

RsLoadOptions
rs_choices_get_load_options (RsChoices *self)
{
  return (RsLoadOptions){ .classes = rs_choices_get_list (self, "class-patterns"),
                          .exact_classes = rs_choices_get_list (self, "classes"),
                          .definitions = rs_choices_get_list (self, "formulas"),
                          .encoding = rs_choices_get_string (self, "encoding"),
                          .report = rs_choices_get_string (self, "report") };
}

void
rs_choices_leave_run (RsChoices *self)
{
  for (guint i = 0; i < N_CHOICES; i++)
    if (choices[i].of_one_run)
      g_object_set_property (G_OBJECT (self), choices[i].name,
                             g_param_spec_get_default_value (properties[i]));
}

static gboolean
is_same (guint index, const GValue *a, const GValue *b)
{
  if (choices[index].kind == LIST && g_value_get_boxed (a) != NULL && g_value_get_boxed (b) != NULL)
    return g_strv_equal (g_value_get_boxed (a), g_value_get_boxed (b));
  return g_param_values_cmp (properties[index], a, b) == 0;
}

static void
rs_choices_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  GValue *kept = &RS_CHOICES (object)->values[id - 1];
  if (choices[id - 1].kind == STRING && g_value_get_string (value) == NULL)
    value = g_param_spec_get_default_value (property);
  if (is_same (id - 1, kept, value))
    return;
  g_value_copy (value, kept);
  g_object_notify_by_pspec (object, property);
  rs_changes_emit (object, choices[id - 1].changes);
}

static void
rs_choices_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_copy (&RS_CHOICES (object)->values[id - 1], value);
}

static void
rs_choices_finalize (GObject *object)
{
  for (guint i = 0; i < N_CHOICES; i++)
    g_value_unset (&RS_CHOICES (object)->values[i]);
  G_OBJECT_CLASS (rs_choices_parent_class)->finalize (object);
}

static GParamSpec *
new_property (const Choice *choice)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS |
                            (choice->kept != WITH_THE_DESKTOP ? RS_PARAM_STORED : 0) |
                            (choice->kept == WITH_BOTH ? RS_PARAM_LASTING : 0);
  switch (choice->kind) {
  case BOOLEAN:
    return g_param_spec_boolean (choice->name, NULL, NULL, choice->number != 0, flags);
  case INT:
    return g_param_spec_int (choice->name, NULL, NULL, 0, G_MAXINT, (int) choice->number, flags);
  case DOUBLE:
    return g_param_spec_double (choice->name, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, choice->number,
                                flags);
  case STRING:
    return g_param_spec_string (choice->name, NULL, NULL, choice->text != NULL ? choice->text : "",
                                flags);
  default:
    return g_param_spec_boxed (choice->name, NULL, NULL, G_TYPE_STRV, flags);
  }
}

static void
rs_choices_class_init (RsChoicesClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->set_property = rs_choices_set_property;
  object_class->get_property = rs_choices_get_property;
  object_class->finalize = rs_choices_finalize;
  for (guint i = 0; i < N_CHOICES; i++) {
    properties[i] = new_property (&choices[i]);
    g_object_class_install_property (object_class, i + 1, properties[i]);
  }
  rs_changes_add_signal (RS_TYPE_CHOICES);
}

static void
rs_choices_init (RsChoices *self)
{
  for (guint i = 0; i < N_CHOICES; i++)
    g_param_value_set_default (properties[i],
                               g_value_init (&self->values[i], properties[i]->value_type));
}

RsChoices *
rs_choices_new (void)
{
  return g_object_new (RS_TYPE_CHOICES, NULL);
}

RsChoices *
rs_choices_copy (RsChoices *self)
{
  RsChoices *copy = rs_choices_new ();
  for (guint i = 0; i < N_CHOICES; i++)
    g_value_copy (&self->values[i], &copy->values[i]);
  return copy;
}
