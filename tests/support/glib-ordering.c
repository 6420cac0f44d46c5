/* Tells ThreadSanitizer how GLib orders the work of threads. GLib is not built with the sanitizer
 * and locks with futexes, so without this every hand-over between threads looks like a race.
 * Each function here takes the place of GLib's own in a test program, and calls it. */
#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define GLIB(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

void
g_mutex_lock (GMutex *mutex)
{
  GLIB (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  GLIB (g_mutex_unlock) (mutex);
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  GLIB (g_once_init_leave) (location, result);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = GLIB (g_once_init_enter) (location);
  __tsan_acquire ((void *) location);
  return is_first;
}

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  __tsan_release (mem_block);
  clear_box = clear_func;
  GLIB (g_atomic_rc_box_release_full) (mem_block, clear_func != NULL ? acquire_and_clear : NULL);
}

static void
acquire_and_run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  const GTaskThreadFunc *func = g_object_get_data (G_OBJECT (task), "thread-func");
  (*func) (task, source, data, cancellable);
  __tsan_release (task);
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc task_func)
{
  g_object_set_data_full (G_OBJECT (task), "thread-func", g_memdup2 (&task_func, sizeof task_func),
                          g_free);
  __tsan_release (task);
  GLIB (g_task_run_in_thread) (task, acquire_and_run);
}

gboolean
g_task_propagate_boolean (GTask *task, GError **error)
{
  __tsan_acquire (task);
  return GLIB (g_task_propagate_boolean) (task, error);
}

gpointer
g_task_propagate_pointer (GTask *task, GError **error)
{
  __tsan_acquire (task);
  return GLIB (g_task_propagate_pointer) (task, error);
}

typedef struct {
  GFunc func;
  gpointer user_data;
} PoolWork;

static void
acquire_and_work (gpointer item, gpointer data)
{
  __tsan_acquire (item);
  const PoolWork *work = data;
  work->func (item, work->user_data);
  __tsan_release (data);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                   GError **error)
{
  PoolWork *work = g_memdup2 (&(PoolWork){ func, user_data }, sizeof *work);
  return GLIB (g_thread_pool_new) (acquire_and_work, work, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  __tsan_release (data);
  return GLIB (g_thread_pool_push) (pool, data, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait_)
{
  gpointer work = pool->user_data;
  GLIB (g_thread_pool_free) (pool, immediate, wait_);
  if (wait_)
    __tsan_acquire (work);
}
