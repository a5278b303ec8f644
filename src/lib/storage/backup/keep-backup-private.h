#pragma once

#include "storage/file/keep-replace-private.h"

GBytes *keep_backup_read (const KeepBackup *self, KeepProgress *progress, GError **error);
KeepRoom *keep_backup_decode (const KeepBackup *self,
                              GBytes *bytes,
                              KeepProfile *profile,
                              KeepProgress *progress,
                              GError **error);
gboolean keep_names_copy_of (const char *candidate, const char *room_name);
gboolean keep_require_whole_file (const char *path, const char *room, GError **error);
gboolean keep_back_up_file (const char *room_path,
                            KeepProfile *profile,
                            gboolean takes_any,
                            KeepProgress *progress,
                            GError **error);
gboolean keep_replace_options_init (const char *path,
                                    KeepProfile *profile,
                                    KeepReplaceOptions *old,
                                    KeepRoom **sound,
                                    GError **error);
gboolean keep_backup_check_same_room (const KeepBackup *backup,
                                      KeepJson theirs,
                                      const char *room_path,
                                      KeepJson ours,
                                      GError **error);
char *keep_add_backup (const char *room_path,
                       GBytes *content,
                       gboolean is_unsaved,
                       KeepBackupKind kind,
                       KeepRetention retention,
                       GError **error);
