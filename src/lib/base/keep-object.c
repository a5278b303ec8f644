#include "config.h"

#include "base/keep-object-private.h"

/* Makes an instance of the abstract class @type. An installed class that is useless until its
 * constructor has filled it in is abstract, so that `Keep.Room()` in Python raises an exception
 * instead of giving an object that crashes. */
gpointer
keep_object_new (GType type)
{
  static GMutex lock;
  GQuark key = g_quark_from_static_string ("keep-concrete-type");
  GType concrete;

  g_mutex_lock (&lock);
  concrete = GPOINTER_TO_SIZE (g_type_get_qdata (type, key));
  if (concrete == 0)
    {
      g_autofree char *name = g_strconcat (g_type_name (type), "Instance", NULL);
      GTypeQuery query;

      g_type_query (type, &query);
      concrete = g_type_register_static_simple (type, name, query.class_size, NULL,
                                                query.instance_size, NULL, G_TYPE_FLAG_FINAL);
      g_type_set_qdata (type, key, GSIZE_TO_POINTER (concrete));
    }
  g_mutex_unlock (&lock);
  return g_object_new (concrete, NULL);
}
