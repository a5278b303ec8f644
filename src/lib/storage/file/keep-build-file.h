#pragma once

#include "build/keep-build.h"

G_BEGIN_DECLS

KEEP_API gboolean keep_build_save (const KeepBuild *self,
                                   const char *path,
                                   const char *owner,
                                   const char *session,
                                   GError **error);
KEEP_API gboolean keep_build_mark_taken (const KeepBuild *self,
                                         const char *path,
                                         const char *owner,
                                         const char *session,
                                         const char *room_path,
                                         GError **error);
KEEP_API KeepBuild *keep_build_load (const char *path, KeepProfile *profile, GError **error);
KEEP_API KeepBuild *keep_build_claim (
    const char *path, KeepProfile *profile, const char *session, gboolean dry_run, GError **error);
KEEP_API gboolean keep_build_release (const char *path, const char *session, GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "storage/file/keep-build-file-internal.h"
#endif
