#include "core/api/private.h"

#include <libintl.h>

#include "config.h"

const char *
rankscope_get_version (void)
{
  return RS_VERSION;
}

static gpointer
find_translations (gpointer unused)
{
  bindtextdomain (GETTEXT_PACKAGE, RS_LOCALE_FOLDER);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  return NULL;
}

RankscopeResults *
rankscope_load (const char *const *paths, GCancellable *cancellable, RankscopeProgressFunc progress,
                gpointer progress_data)
{
  static GOnce translations = G_ONCE_INIT;
  g_return_val_if_fail (paths != NULL, NULL);
  g_once (&translations, find_translations, NULL);

  RsLoadOptions options = { .cancellable = cancellable,
                            .progress = progress,
                            .progress_data = progress_data };
  RankscopeResults *self = g_new (RankscopeResults, 1);
  self->loaded = rs_load_paths (paths, &options);
  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rankscope_run_unref);
  for (guint i = 0; i < self->loaded->runs->len; i++)
    g_ptr_array_add (self->runs, rs_api_wrap_run (self->loaded->runs->pdata[i]));
  return self;
}

void
rankscope_results_free (RankscopeResults *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->runs);
  rs_loaded_free (self->loaded);
  g_free (self);
}

guint
rankscope_results_get_n_runs (const RankscopeResults *self)
{
  return self->runs->len;
}

RankscopeRun *
rankscope_results_get_run (const RankscopeResults *self, guint index)
{
  g_return_val_if_fail (index < self->runs->len, NULL);
  return self->runs->pdata[index];
}

guint
rankscope_results_get_n_errors (const RankscopeResults *self)
{
  return self->loaded->errors->len;
}

const GError *
rankscope_results_get_error (const RankscopeResults *self, guint index)
{
  g_return_val_if_fail (index < self->loaded->errors->len, NULL);
  return self->loaded->errors->pdata[index];
}
