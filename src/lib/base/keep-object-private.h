#pragma once

#include <glib-object.h>

gpointer keep_object_new (GType type);
