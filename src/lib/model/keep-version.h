#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

#define KEEP_FORMAT_VERSION 1

/**
 * KeepVersionState:
 * @KEEP_VERSION_CURRENT: the format that we write
 * @KEEP_VERSION_OLDER: an earlier one, which a save brings up to date
 * @KEEP_VERSION_GAMES_OWN: the game counts `v`, and its profile lists this one
 * @KEEP_VERSION_UNSUPPORTED: newer, unlisted or no number at all: read-only
 */
typedef enum
{
  KEEP_VERSION_CURRENT,
  KEEP_VERSION_OLDER,
  KEEP_VERSION_GAMES_OWN,
  KEEP_VERSION_UNSUPPORTED,
} KeepVersionState;

/**
 * KeepVersion: (skip)
 * @number: the room's `v`; 0 if it has none, and -1 if that is no version number
 * @newer_layout: its database's `user_version`, if that is newer than ours; else 0
 */
typedef struct
{
  gint64 number;
  KeepVersionState state;
  gint64 newer_layout;
} KeepVersion;

KeepVersion keep_version_read (KeepJson header, KeepProfile *profile);
char *keep_version_describe (KeepVersion version);
gboolean keep_version_require_writable (KeepVersion version, GError **error);

G_END_DECLS
