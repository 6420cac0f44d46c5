#include "core/workspace/selection.h"

#include "core/workspace/stored-properties.h"

struct _RsSelection {
  GObject parent_instance;
  RsDocument *document;
  RsView *view;
  RsViewFlags flags;
  /* Kept in a flat view, which selects the whole region, so that leaving that view returns to this
   * interval. */
  guint interval;
  RsStepRange steps;
};

/* A saved comparison restores the properties in this order. The shape must come before the
 * interval, because it decides what the interval's number means. */
enum {
  PROP_DOCUMENT = 1,
  PROP_RANKS,
  PROP_OWN,
  PROP_FLAT,
  PROP_SHAPE,
  PROP_INTERVAL,
  PROP_END_STEP,
  PROP_FIRST_STEP,
  N_PROPERTIES
};

G_DEFINE_TYPE (RsSelection, rs_selection, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPERTIES];

static void
announce (RsSelection *self, RsChanges changes)
{
  for (guint id = 1; id < N_PROPERTIES; id++) {
    RsChanges topic = id == PROP_DOCUMENT   ? RS_CHANGED_RUN
                      : id == PROP_INTERVAL ? RS_CHANGED_INTERVAL
                      : id >= PROP_END_STEP ? RS_CHANGED_STEPS
                                            : RS_CHANGED_VIEW;
    if (changes & topic)
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  }
  rs_changes_emit (self, changes);
}

RsSelection *
rs_selection_new (void)
{
  return g_object_new (RS_TYPE_SELECTION, NULL);
}

RsDocument *
rs_selection_get_document (RsSelection *self)
{
  return self->document;
}

RsRun *
rs_selection_get_run (RsSelection *self)
{
  return self->document != NULL ? self->document->run : NULL;
}

RsView *
rs_selection_get_view (RsSelection *self)
{
  return self->view;
}

const RsRankSet *
rs_selection_get_ranks (RsSelection *self)
{
  return self->view != NULL ? rs_view_get_ranks (self->view) : NULL;
}

RsStepRange
rs_selection_get_steps (RsSelection *self)
{
  return self->steps;
}

static guint
listed_interval (RsSelection *self, guint interval)
{
  if (self->view == NULL || interval >= rs_view_get_tree (self->view)->n_items)
    return 0;
  return rs_view_item_of (self->view, interval);
}

guint
rs_selection_get_interval (RsSelection *self)
{
  return listed_interval (self, self->interval);
}

const RsInterval *
rs_selection_get_region (RsSelection *self)
{
  return rs_tree_find (rs_view_get_tree (self->view), rs_selection_get_interval (self))->interval;
}

static void
replace_view (RsSelection *self, const RsRankSet *ranks, RsChanges changes)
{
  RsView *earlier = self->view;
  self->view =
      self->document != NULL ? rs_view_new (self->document->run, ranks, self->flags) : NULL;
  rs_view_unref (earlier);
  announce (self, changes);
}

void
rs_selection_set_document (RsSelection *self, RsDocument *document)
{
  if (document == self->document)
    return;
  g_set_object (&self->document, document);
  self->interval = document != NULL ? document->last_interval : 0;
  self->steps = (RsStepRange){ 0 };
  replace_view (self, NULL, RS_CHANGED_SELECTION);
}

void
rs_selection_follow_reload (RsSelection *self)
{
  const RsRun *earlier = rs_view_get_run (self->view);
  const RsRun *run = self->document->run;
  self->interval = self->document->last_interval;
  if (self->steps.end > run->n_steps)
    self->steps = (RsStepRange){ 0 };
  replace_view (self, earlier->n_slots == run->n_slots ? rs_selection_get_ranks (self) : NULL,
                RS_CHANGED_SELECTION);
}

void
rs_selection_set_interval (RsSelection *self, guint interval)
{
  if (self->document == NULL ||
      listed_interval (self, interval) == rs_selection_get_interval (self))
    return;
  self->interval = self->document->last_interval = interval;
  announce (self, RS_CHANGED_INTERVAL);
}

void
rs_selection_set_ranks (RsSelection *self, const RsRankSet *ranks)
{
  ranks = ranks != NULL && ranks->n_chosen > 0 ? ranks : NULL;
  if (ranks != NULL || rs_selection_get_ranks (self) != NULL)
    replace_view (self, ranks, RS_CHANGED_VIEW);
}

void
rs_selection_set_flags (RsSelection *self, RsViewFlags flags)
{
  if (flags == self->flags)
    return;
  /* A caller's row exists in no other tree, so the selection moves to the interval that it
   * calls. */
  if (self->view != NULL && (self->flags & ~flags & RS_VIEW_CALLERS) &&
      self->interval >= self->document->run->n_intervals)
    self->interval = self->document->last_interval =
        rs_tree_find (rs_view_get_tree (self->view), rs_selection_get_interval (self))
            ->members.at[0]
            .interval;
  self->flags = flags;
  replace_view (self, rs_selection_get_ranks (self), RS_CHANGED_VIEW | RS_CHANGED_INTERVAL);
}

void
rs_selection_set_steps (RsSelection *self, RsStepRange steps)
{
  steps.end = MIN (steps.end, self->document != NULL ? self->document->run->n_steps : 0);
  steps.first = MIN (steps.first, steps.end);
  if (steps.first == self->steps.first && steps.end == self->steps.end)
    return;
  self->steps = steps;
  announce (self, RS_CHANGED_STEPS);
}

void
rs_selection_pick_rank (RsSelection *self, guint slot, gboolean extend)
{
  const RsRankSet *earlier = rs_selection_get_ranks (self);
  gboolean was_chosen = earlier != NULL && rs_rank_set_has (earlier, slot);
  g_autoptr (RsRankSet) ranks = extend && earlier != NULL ? rs_rank_set_copy (earlier)
                                                          : rs_rank_set_new (self->document->run);
  rs_rank_set_put (ranks, slot, !was_chosen || (!extend && earlier->n_chosen > 1));
  rs_selection_set_ranks (self, ranks);
}

static const char *
name_shape (RsViewFlags flags)
{
  return (flags & RS_VIEW_CALLERS) ? "callers" : (flags & RS_VIEW_FLAT) ? "flat" : "top-down";
}

static void
set_shape (RsSelection *self, const char *name)
{
  rs_selection_set_flags (self, (self->flags & RS_VIEW_OWN) |
                                    (g_strcmp0 (name, "callers") == 0 ? RS_VIEW_CALLERS
                                     : g_strcmp0 (name, "flat") == 0  ? RS_VIEW_FLAT
                                                                      : 0));
}

static void
rs_selection_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  RsSelection *self = RS_SELECTION (object);
  const RsRankSet *ranks = rs_selection_get_ranks (self);
  if (id == PROP_DOCUMENT)
    g_value_set_object (value, self->document);
  else if (id == PROP_INTERVAL)
    g_value_set_uint (value, self->interval);
  else if (id == PROP_RANKS)
    g_value_take_string (value, ranks != NULL ? rs_rank_set_to_string (ranks, self->document->run)
                                              : g_strdup (""));
  else if (id == PROP_SHAPE)
    g_value_set_string (value, name_shape (self->flags));
  else if (id == PROP_OWN || id == PROP_FLAT)
    g_value_set_boolean (value, (self->flags & (id == PROP_OWN ? RS_VIEW_OWN : RS_VIEW_FLAT)) != 0);
  else
    g_value_set_uint (value, id == PROP_FIRST_STEP ? self->steps.first : self->steps.end);
}

static void
rs_selection_set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  RsSelection *self = RS_SELECTION (object);
  if (id == PROP_DOCUMENT) {
    rs_selection_set_document (self, g_value_get_object (value));
  } else if (id == PROP_INTERVAL) {
    rs_selection_set_interval (self, g_value_get_uint (value));
  } else if (id == PROP_RANKS) {
    const char *text = g_value_get_string (value);
    g_autoptr (RsRankSet) ranks = self->document != NULL && text != NULL && text[0] != '\0'
                                      ? rs_rank_set_parse (self->document->run, text, NULL)
                                      : NULL;
    rs_selection_set_ranks (self, ranks);
  } else if (id == PROP_SHAPE) {
    set_shape (self, g_value_get_string (value));
  } else if (id == PROP_FLAT) {
    set_shape (self, g_value_get_boolean (value) ? "flat" : "top-down");
  } else if (id == PROP_OWN) {
    rs_selection_set_flags (self, (self->flags & ~RS_VIEW_OWN) |
                                      (g_value_get_boolean (value) ? RS_VIEW_OWN : 0));
  } else {
    RsStepRange steps = self->steps;
    *(id == PROP_FIRST_STEP ? &steps.first : &steps.end) = g_value_get_uint (value);
    rs_selection_set_steps (self, steps);
  }
}

static void
rs_selection_finalize (GObject *object)
{
  RsSelection *self = RS_SELECTION (object);
  g_clear_pointer (&self->view, rs_view_unref);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (rs_selection_parent_class)->finalize (object);
}

static void
rs_selection_class_init (RsSelectionClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  const GParamFlags stored = flags | RS_PARAM_STORED;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = rs_selection_get_property;
  object_class->set_property = rs_selection_set_property;
  object_class->finalize = rs_selection_finalize;
  properties[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, RS_TYPE_DOCUMENT, flags);
  properties[PROP_INTERVAL] = g_param_spec_uint ("interval", NULL, NULL, 0, G_MAXUINT, 0, stored);
  properties[PROP_RANKS] = g_param_spec_string ("ranks", NULL, NULL, "", stored);
  properties[PROP_OWN] = g_param_spec_boolean ("own", NULL, NULL, FALSE, stored);
  properties[PROP_FLAT] = g_param_spec_boolean ("flat", NULL, NULL, FALSE, flags);
  properties[PROP_SHAPE] = g_param_spec_string ("shape", NULL, NULL, "top-down", stored);
  properties[PROP_FIRST_STEP] =
      g_param_spec_uint ("first-step", NULL, NULL, 0, G_MAXUINT, 0, stored);
  properties[PROP_END_STEP] = g_param_spec_uint ("end-step", NULL, NULL, 0, G_MAXUINT, 0, stored);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
  rs_changes_add_signal (RS_TYPE_SELECTION);
}

static void
rs_selection_init (RsSelection *self)
{
}
