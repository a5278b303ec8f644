#pragma once

#include <glib-object.h>

/* Symbols are hidden unless their declaration carries this. */
#define KEEP_API __attribute__ ((visibility ("default")))
