#pragma once

#include "widgets/keep-editor.h"

/* Calls a function once some files have changed and then been quiet for a moment. */
typedef struct _KeepFileWatch KeepFileWatch;

KeepFileWatch *keep_file_watch_new (void (*func) (gpointer owner), gpointer owner);
void keep_file_watch_add (KeepFileWatch *self, const char *path);
void keep_file_watch_free (KeepFileWatch *self);
