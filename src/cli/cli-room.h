#pragma once

#include "cli.h"

KeepProfile *cli_load_profile (Cli *cli, const char *room_path, GError **error);
KeepSnapshot *cli_load (Cli *cli, GError **error);
KeepTransaction *cli_begin (Cli *cli, GError **error);
gboolean cli_commit (Cli *cli, KeepTransaction *transaction, GError **error);
gboolean cli_load_original (Cli *cli, const char *path, const char *output, GError **error);
gboolean cli_write_copy (Cli *cli, const char *output, gboolean may_replace, GError **error);
gboolean
cli_write_changed_copy (Cli *cli, const char *output, gboolean may_replace, GError **error);
gboolean cli_save (Cli *cli, GError **error);
gboolean
cli_parse_time (const char *option, const char *text, gboolean is_end, gint64 *at, GError **error);
gboolean cli_parse_rect (const char *option, KeepRect *rect, GError **error);
KeepFilter *cli_parse_filter (const char *option, GError **error);
void cli_explain_layout (KeepSnapshot *snapshot, const char *path);
void cli_explain_base (KeepSnapshot *snapshot);
KeepSnapshot *cli_load_path (Cli *cli, const char *path, GError **error);
KeepRoom *cli_load_version (Cli *cli, const char *path, const char *other, GError **error);
KeepRoom *cli_load_copy (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error);
KeepRoom *cli_load_base (
    Cli *cli, const char *path, const char *room_path, KeepProfile *profile, GError **error);
KeepTransaction *cli_begin_path (Cli *cli, const char *path, GError **error);

/* @is_named is FALSE for a file that was only found in a folder. */
typedef gboolean (*CliRoomFunc) (Cli *cli, const char *path, gboolean is_named, GError **error);
void cli_foreach_room (Cli *cli, CliRoomFunc func);
