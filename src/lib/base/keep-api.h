#pragma once

#include <glib-object.h>

/* The introspection data describes only the installed API. */
#ifdef __GI_SCANNER__
#undef KEEP_COMPILATION
#endif

/* Marks a function of the installed API. The shared library exports no other. */
#define KEEP_API __attribute__ ((visibility ("default")))
