/* Drives the real window: through its actions and widgets, and with real input from xdotool. */
#pragma once

#include "app/window-private.h"
#include "support/support.h"

/* In place of g_test_init; starts the application. */
void rs_driver_init (int *argc, char ***argv);
/* Runs the test on a new window with default settings. */
void rs_driver_add_test (const char *path, void (*test) (RsWindow *window));
RsWindow *rs_driver_new_window (void);

/* Runs the main loop until the condition holds; it fails the test if that never comes. */
#define rs_wait_until(condition)                                                                   \
  for (gint64 rs_started = g_get_monotonic_time (); !(condition);)                                 \
  rs_driver_turn (rs_started, #condition)
void rs_driver_turn (gint64 started, const char *awaited);
/* Until the window has been laid out and drawn. */
void rs_driver_draw (RsWindow *window);
/* Whether any worker thread has yet to deliver its result. */
gboolean rs_driver_is_busy (RsWindow *window);
/* Waits until the window is no longer busy, and has been drawn. */
void rs_driver_settle (RsWindow *window);

/* These wait for loading to end. A path may be relative to the examples. */
void rs_driver_open (RsWindow *window, const char *path);
void rs_driver_add_run (RsWindow *window, RsRun *run);

/* A detailed name: "win.page::ranks", "choice.ranks-chart::grid". The first does not wait. */
void rs_driver_start (RsWindow *window, const char *action);
void rs_driver_activate (RsWindow *window, const char *action);
/* Clicks the button that rs_driver_find finds. */
void rs_driver_click (RsWindow *window, GType type, const char *pattern);
/* Shows the page and returns it. */
RsPage *rs_driver_show_page (RsWindow *window, const char *name);

/* Finds the first widget of the type in view under `root`, popovers included, that shows text
 * like the pattern, which may be NULL. An entry's text is its placeholder. NULL if none. */
gpointer rs_driver_find (gpointer root, GType type, const char *pattern);
/* Whether a label or a text view in view shows text like the pattern. */
gboolean rs_driver_shows (gpointer root, const char *pattern);
/* The text of a cell; the row is a path such as "0:1". Lasts until the test ends. */
const char *rs_driver_cell (GtkTreeView *view, const char *row, int column);
/* The text cells of a row, joined by "|". Lasts until the test ends. */
const char *rs_driver_row (GtkTreeView *view, const char *row);

/* Runs xdotool with these space-separated arguments. The second then settles the window. */
void rs_driver_send (const char *command);
void rs_driver_xdotool (RsWindow *window, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Moves the real pointer to a place in a widget. */
void rs_driver_point_at (RsWindow *window, gpointer widget, double x, double y);

RsChart *rs_driver_chart (RsWindow *window);
/* The title of the page's chart, and a line for each row of its numbers, joined by "|". It also
 * asserts that the screen shows this chart, and not an older picture. Lasts until the test ends. */
const char *rs_driver_describe_chart (RsWindow *window);
/* Points at the first place in the chart whose tooltip is like the pattern. */
void rs_driver_point_in_chart (RsWindow *window, const char *pattern);

/* Waits for the file chooser that an action has opened. */
GtkFileChooser *rs_driver_await_chooser (void);
/* Answers that chooser. */
void rs_driver_choose_file (RsWindow *window, const char *path);

RsSelection *rs_driver_selection (RsWindow *window);
guint rs_driver_count_runs (RsWindow *window);
GtkTreeView *rs_driver_tree (RsWindow *window);
