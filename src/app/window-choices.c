/* Adds an action "choice.NAME" for each choice, and binds those that have a GSettings key to it. */
#include "app/window-private.h"

/* While "dark" is off, the desktop decides the style. */
static void
follow_dark (RsChoices *choices)
{
  if (rs_choices_get_boolean (choices, "dark"))
    g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", TRUE, NULL);
  else
    gtk_settings_reset_property (gtk_settings_get_default (), "gtk-application-prefer-dark-theme");
}

void
rs_window_set_up_choices (RsWindow *self)
{
  RsChoices *choices = self->workspace->choices;
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (self->settings, "settings-schema", &schema, NULL);
  guint n = 0;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (choices), &n);
  for (guint i = 0; i < n; i++) {
    const char *name = properties[i]->name;
    /* The setting is read only once. When GSettings cannot write a key it reverts to the old value,
     * which must not undo the user's choice. */
    if (g_settings_schema_has_key (schema, name))
      g_settings_bind (self->settings, name, choices, name,
                       G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET |
                           G_SETTINGS_BIND_NO_SENSITIVITY);
    if (properties[i]->value_type != G_TYPE_STRV) {
      g_autoptr (GPropertyAction) action = g_property_action_new (name, choices, name);
      g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
    }
  }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "choice", G_ACTION_GROUP (actions));
  g_signal_connect (choices, "notify::dark", G_CALLBACK (follow_dark), NULL);
  follow_dark (choices);
}
