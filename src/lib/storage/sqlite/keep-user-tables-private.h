#pragma once

#include "storage/sqlite/keep-database-private.h"

void keep_source_set_image (KeepSource *source, GBytes *image);
GBytes *keep_source_get_image (KeepSource *source);
GBytes *keep_database_carry_user_tables (
    GBytes *fresh, GBytes *old, const char *path, GStrvBuilder *lost, GError **error);
GBytes *
keep_database_carry_fitting_tables (GBytes *fresh, GBytes *old, const char *path, GError **error);
gboolean keep_images_differ_in_user_objects (GBytes *a, GBytes *b);
gboolean keep_image_lists_tables (GBytes *image);
GBytes *keep_database_update_user_tables (
    GBytes *backup, GBytes *present, const char *path, GStrvBuilder *reverted, GError **error);

/* Images of the three sides of a merge; @base may be NULL. */
typedef struct
{
  GBytes *base;
  GBytes *ours;
  GBytes *theirs;
  gboolean favours_theirs; /* where the sides clash */
} KeepImages;

gboolean keep_images_have_user_objects (const KeepImages *sides);
GBytes *keep_database_merge_user_tables (GBytes *merged,
                                         const KeepImages *sides,
                                         const char *path,
                                         GStrvBuilder *conflicts,
                                         GError **error);
