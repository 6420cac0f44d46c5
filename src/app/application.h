/* One instance with one window; a second launch hands its files to the first. */
#pragma once

#include <gtk/gtk.h>

#define RS_TYPE_APPLICATION (rs_application_get_type ())
G_DECLARE_FINAL_TYPE (RsApplication, rs_application, RS, APPLICATION, GtkApplication)

GApplication *rs_application_new (void);
