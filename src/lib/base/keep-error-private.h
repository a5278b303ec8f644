#pragma once

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "base/keep-error.h"

void keep_set_error (GError **error, KeepError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
void keep_set_errno (GError **error, const char *message, const char *path);

/* These macros set @error and evaluate to FALSE, so that a failure takes one line. */
#define keep_fail(...) (keep_set_error (__VA_ARGS__), FALSE)
#define keep_fail_errno(...) (keep_set_errno (__VA_ARGS__), FALSE)
