/* A child process that answers each line with a line, in time or not at all. */

#pragma once

#include <gio/gio.h>

typedef struct _KeepPipe KeepPipe;

KeepPipe *keep_pipe_open (const char *const *argv, const char *folder, GError **error);
void keep_pipe_close (KeepPipe *self);
char *
keep_pipe_ask (KeepPipe *self, const char *line, double seconds, gsize most_bytes, GError **error);
