#pragma once

#include "storage/backup/keep-zip.h"

/* In a zip, this folder holds the profile and the registry, and that one the files that were no
 * sound rooms. */
#define KEEP_ZIP_GAME "game/"
#define KEEP_ZIP_DAMAGED "damaged/"
#define KEEP_ZIP_DAMAGED_SUFFIX ".damaged"
/* For each room that has lost the version of its tiles, the one that it once had. */
#define KEEP_ZIP_LOST_VERSIONS "versions/"
#define KEEP_ZIP_VERSION_SUFFIX ".version"
/* The rooms' journals. They come last, so that no search for a room has to pass them. */
#define KEEP_ZIP_JOURNALS "journals/"
/* The builds that were taken out of rooms, and not yet placed. */
#define KEEP_ZIP_BUILDS "builds/"
#define KEEP_ZIP_BUILD_SUFFIX ".taken"
/* Holds the path of their folder, unless that was the usual one. It is only ever shown. */
#define KEEP_ZIP_BUILDS_FOLDER "builds-folder"

GBytes *
keep_zip_read (const char *path, const char *member, KeepProgress *progress, GError **error);
GStrv keep_zip_list_folder (const char *path, const char *prefix, GError **error);
int keep_zip_get_mode (const char *path, const char *member);
gboolean
keep_zip_verify (int fd, const char *path, guint n_members, KeepProgress *progress, GError **error);
void keep_zip_list_copies (const char *room_path, KeepProfile *profile, GPtrArray *backups);

/* libarchive converts names with the thread's locale, and under "C" would drop any that is not
 * ASCII. */
typedef struct _KeepUtf8Locale KeepUtf8Locale;

KeepUtf8Locale *keep_utf8_locale_enter (void);
void keep_utf8_locale_leave (KeepUtf8Locale *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepUtf8Locale, keep_utf8_locale_leave)
