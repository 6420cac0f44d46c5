#include "app/application.h"

#include <glib/gi18n.h>

#include "app/resource-path.h"
#include "app/settings.h"
#include "app/window.h"
#include "config.h"
#include "resources.h"

struct _RsApplication {
  GtkApplication parent_instance;
  GSettings *settings;
};

G_DEFINE_TYPE (RsApplication, rs_application, GTK_TYPE_APPLICATION)

/* ui/help-overlay.ui shows these to the user. */
static const char *const shortcuts[][2] = {
  { "app.quit", "<Primary>q" },
  { "win.open", "<Primary>o" },
  { "win.open-folder", "<Primary><Shift>o" },
  { "win.reload", "<Primary>r" },
  { "win.export-figure", "<Primary>e" },
  { "win.save-table", "<Primary><Shift>e" },
  { "win.save-comparison", "<Primary>s" },
  { "win.copy-chart", "<Primary><Shift>c" },
  { "win.copy-table", "<Primary><Alt>c" },
  { "win.page::breakdown", "<Alt>1" },
  { "win.page::ranks", "<Alt>2" },
  { "win.page::steps", "<Alt>3" },
  { "win.page::compare", "<Alt>4" },
  { "win.page::scaling", "<Alt>5" },
  { "win.panel::findings", "<Primary>1" },
  { "win.panel::details", "<Primary>2" },
  { "win.panel::source", "<Primary>3" },
  { "win.panel::facts", "<Primary>4" },
  { "win.show-runs", "F9" },
  { "win.show-details", "<Shift>F9" },
  { "win.menu", "F10" },
  { "win.shortcuts", "<Primary>question" },
  { "runs.close", "<Primary>w" },
  { "win.rename", "F2" },
  { "runs.baseline", "<Primary>b" },
  { "runs.next", "<Primary>Page_Down" },
  { "runs.previous", "<Primary>Page_Up" },
  { "tree.search", "<Primary>f" },
  { "tree.ranks", "<Primary>l" },
  { "tree.hot-path", "<Primary>h" },
  { "tree.up", "<Alt>Up" },
  { "tree.own", "<Primary>i" },
  { "tree.flat", "<Primary>t" },
};

static RsWindow *
present_window (GApplication *application)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (application));
  while (windows != NULL && !RS_IS_WINDOW (windows->data))
    windows = windows->next;
  RsWindow *window = windows != NULL ? windows->data
                                     : rs_window_new (GTK_APPLICATION (application),
                                                      RS_APPLICATION (application)->settings);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
rs_application_activate (GApplication *application)
{
  present_window (application);
}

static void
rs_application_open (GApplication *application, GFile **files, int n_files, const char *page)
{
  rs_window_open (present_window (application), files, (guint) n_files,
                  page[0] != '\0' ? page : NULL);
}

static int
rs_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **arguments = NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++) {
    /* GIO would take a file name such as run:1 for a URI, unless it starts with "./". */
    gboolean is_path = strstr (arguments[i], "://") == NULL && !g_path_is_absolute (arguments[i]);
    g_autofree char *argument = g_strconcat (is_path ? "./" : "", arguments[i], NULL);
    g_ptr_array_add (files,
                     g_application_command_line_create_file_for_arg (command_line, argument));
  }
  rs_application_open (application, (GFile **) files->pdata, (int) files->len,
                       g_variant_dict_contains (options, "compare") ? "compare" : "");
  return 0;
}

static int
rs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version")) {
    g_print ("rankscope %s\n", RS_VERSION);
    return 0;
  }
  if (!gtk_init_check (NULL, NULL)) {
    g_printerr ("rankscope: %s\n", _ ("cannot open a display; rankscope-cli works without one"));
    return 1;
  }
  return -1;
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  for (GList *window = gtk_application_get_windows (data); window != NULL; window = window->next)
    gtk_window_close (window->data);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_show_about_dialog (gtk_application_get_active_window (data), "program-name", "Rankscope",
                         "logo-icon-name", RS_APP_ID, "version", RS_VERSION, "comments",
                         _ ("See where the time of a parallel run went"), "license-type",
                         GTK_LICENSE_MIT_X11, "translator-credits", _ ("translator-credits"), NULL);
}

static void
rs_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { .name = "quit", .activate = on_quit },
                                          { .name = "about", .activate = on_about } };
  RsApplication *self = RS_APPLICATION (application);
  G_APPLICATION_CLASS (rs_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (RS_APP_ID);

  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, RS_RESOURCES "style.css");
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  self->settings = rs_settings_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (self), shortcuts[i][0],
                                           (const char *const[]){ shortcuts[i][1], NULL });
}

static void
rs_application_finalize (GObject *object)
{
  g_clear_object (&RS_APPLICATION (object)->settings);
  G_OBJECT_CLASS (rs_application_parent_class)->finalize (object);
}

static void
rs_application_class_init (RsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = rs_application_finalize;
  application_class->activate = rs_application_activate;
  application_class->command_line = rs_application_command_line;
  application_class->handle_local_options = rs_application_handle_local_options;
  application_class->open = rs_application_open;
  application_class->startup = rs_application_startup;
  rs_register_resource ();
}

static void
rs_application_init (RsApplication *self)
{
  const GOptionEntry options[] = {
    { "compare", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Start on the comparison of the runs"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[RUN…]") },
    { 0 },
  };
  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (G_APPLICATION (self),
                                            _ ("Shows where the time of parallel runs went. A RUN "
                                               "is a timing file, or a folder of them."));
}

GApplication *
rs_application_new (void)
{
  g_set_application_name ("Rankscope");
  return g_object_new (RS_TYPE_APPLICATION, "application-id", RS_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
