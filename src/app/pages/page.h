/* A page of the window, which shows one family of charts from the catalogue.
 *
 * The page's template must hold an RsChartView. Each RsSwitcher in the template is bound to the
 * choice that its widget name gives. For a page called NAME, the switcher NAME-chart is filled from
 * the catalogue, and the choices NAME-from and NAME-to keep the zoom. */
#pragma once

#include "app/panes/pane.h"
#include "app/widgets/chart-view.h"
#include "chart/catalogue.h"

#define RS_TYPE_PAGE (rs_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (RsPage, rs_page, RS, PAGE, RsPane)

struct _RsPageClass {
  RsPaneClass parent_class;

  const char *name;
  RsChartFamily charts;
  const char *empty_title, *empty_hint; /* untranslated; shown when a study has no result */

  /* All the functions are optional. The first three get a scene that is not empty, and must read
   * nothing else, so that exports can call them on another thread. */
  /* Adds the page's choices to a request that already has the selection and the zoom. */
  void (*fill_request) (const RsScene *scene, const RsChartType *type, RsChartRequest *request);
  RsTable *(*new_table) (const RsScene *scene); /* to export; by default, the interval table */
  char *(*summarise) (const RsScene *scene);    /* a study's headline */

  /* These two adjust the catalogue's answers for the window, and may run on any thread. */
  /* Whether a chart that applies is worth a button. */
  gboolean (*is_useful) (const RsChartType *type, const RsChartRequest *request);
  /* The chart to show until the user picks one, given the catalogue's default. */
  const RsChartType *(*choose_default) (const RsChartType *usual, const RsChartRequest *request);

  /* Sets the page's other widgets. The scene may be empty. */
  void (*show) (RsPage *self, const RsScene *scene, RsChanges changes);
  /* Handles a click in the chart. `extend` is set if Ctrl was held down. */
  void (*pick) (RsPage *self, const RsScene *scene, const RsHit *hit, gboolean extend);
};

/* Call this from a subclass's class_init. It sets `name`, `charts`, the changes that the page
 * follows, and the template ui/NAME-page.ui. */
void rs_page_class_set_up (gpointer klass, const char *name, RsChartFamily charts);
RsSceneKind rs_page_class_get_kind (const RsPageClass *klass);
/* Returns the chosen chart for a scene that is not empty. It also fills in the request for that
 * chart, which points into the scene. */
const RsChartType *rs_page_class_choose_chart (const RsPageClass *klass, const RsScene *scene,
                                               RsChartRequest *request);

/* The scene that the page shows, or NULL. An outdated study stays until the next one is ready. */
const RsScene *rs_page_get_scene (gpointer self);
RsChartView *rs_page_get_chart_view (RsPage *self);
/* The height at which the page wastes no room; 0 where it uses any height well. */
int rs_page_get_natural_height (RsPage *self, int width);
gboolean rs_page_is_about_one_run (RsPage *self);
/* Whether it has anything to show for the view's run. */
gboolean rs_page_applies_to (RsPage *self, RsView *view);
