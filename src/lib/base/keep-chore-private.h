#pragma once

#include <glib.h>

void keep_thread_become_chore (void);
gboolean keep_thread_is_chore (void);
