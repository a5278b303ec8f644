#pragma once

#include "base/keep-progress.h"

G_BEGIN_DECLS

/**
 * KeepLink:
 *
 * A connection to the server that holds a rooms folder. It belongs to one thread at a time.
 */
typedef struct _KeepLink KeepLink;

KEEP_API KeepLink *keep_link_new (const char *folder, GError **error);
KEEP_API char *keep_link_locate_socket (const char *folder);
KEEP_API void keep_link_free (KeepLink *self);
KEEP_API char *keep_link_call (
    KeepLink *self, const char *method, const char *params, KeepProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLink, keep_link_free)

G_END_DECLS
