/* clang-tidy reads this before each file. GLib defines five functions for each type that works with
 * g_autoptr, and every check would walk all of them in every file. This leaves one body, and no
 * g_autolist. */

#if __has_include(<glib/gmacros.h>)
#include "config.h"

#define __GLIB_H_INSIDE__
#include <glib/gmacros.h>
#undef __GLIB_H_INSIDE__

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                  \
  typedef Type *Type##_autoptr;                                                                    \
  void glib_autoptr_cleanup_##Type (Type **pointer);                                               \
  G_GNUC_UNUSED static inline void glib_autoptr_clear_##Type (Type *self)                          \
  {                                                                                                \
    (cleanup) ((Parent *) self);                                                                   \
  }
#endif
