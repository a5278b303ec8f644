/* GLib locks with futexes, which ThreadSanitizer cannot see in a library that was built without it.
 * Linked into a test, these stand in front of GLib's functions and tell it what they order. */

#define _GNU_SOURCE

#include <dlfcn.h>
#include <glib-object.h>
#include <sanitizer/tsan_interface.h>
#include <sqlite3.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_rec_mutex_lock (GRecMutex *rec_mutex)
{
  REAL (g_rec_mutex_lock) (rec_mutex);
  __tsan_acquire (rec_mutex);
}

void
g_rec_mutex_unlock (GRecMutex *rec_mutex)
{
  __tsan_release (rec_mutex);
  REAL (g_rec_mutex_unlock) (rec_mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  gboolean is_signalled;

  __tsan_release (mutex);
  is_signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return is_signalled;
}

/* By the item and not the queue, so that no more is taken as ordered than our code relies on. */
void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  __tsan_release (data);
  REAL (g_async_queue_push) (queue, data);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_pop) (queue);

  __tsan_acquire (data);
  return data;
}

gboolean
g_atomic_ref_count_dec (gatomicrefcount *arc)
{
  return __atomic_sub_fetch (arc, 1, __ATOMIC_ACQ_REL) == 0;
}

gboolean
g_atomic_ref_count_compare (gatomicrefcount *arc, int val)
{
  return __atomic_load_n (arc, __ATOMIC_ACQUIRE) == val;
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

/* Whoever drops the last reference comes after all who dropped theirs. */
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
  clear_box = clear_func;
  __tsan_release (mem_block);
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_func != NULL ? acquire_and_clear : NULL);
}

void
g_object_unref (gpointer object)
{
  __tsan_release (object);
  if (__atomic_load_n (&((GObject *) object)->ref_count, __ATOMIC_RELAXED) == 1)
    __tsan_acquire (object);
  REAL (g_object_unref) (object);
}

/* It ends by jumping to an unlock, which would count as GLib's and go unseen when GLib calls it as
 * a free function. */
void
sqlite3_free (void *memory)
{
  REAL (sqlite3_free) (memory);
}

/* What GLib allocates, copies and frees is ordered by locks of its own. With that it also goes
 * unseen that it makes a mutex recursive. */
const char *__tsan_default_suppressions (void);

const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\n"
         "mutex:g_rec_mutex_lock\n";
}
