/* What the files that read a profile's looks share. A faulty part gets a message and is left out.
 */

#pragma once

#include "profile/keep-looks-private.h"
#include "profile/keep-profile-private.h"

typedef struct
{
  KeepProfile *profile; /* whose text is read */
  KeepLooks *looks;
  GHashTable *groups; /* by name, a GPtrArray of KeepTileTraits */
  GHashTable *traits; /* by the ids of that text */
} KeepLooksReader;

/* What the pictures of one tile, set or rule have in common. */
typedef struct
{
  const char *tileset; /* interned */
  KeepJson frame_offsets;
  gint64 frame_duration;
} KeepPictureSource;

/* keep-looks-reader.c */
KeepTileTraits *keep_looks_reader_find_traits (KeepLooksReader *self, KeepJson id);
KeepTileTest *keep_looks_reader_read_test (KeepLooksReader *self, KeepJson list);
gboolean
keep_looks_reader_read_source (KeepLooksReader *self, KeepJson owner, KeepPictureSource *source);
KeepPictureSource keep_picture_source_new (KeepJson owner, const char *tileset);
const KeepTilePicture *keep_looks_reader_read_picture (KeepLooksReader *self,
                                                       const KeepPictureSource *source,
                                                       KeepJson json);
KeepVariants keep_looks_reader_read_variants (KeepLooksReader *self,
                                              const KeepPictureSource *source,
                                              KeepJson json);

/* keep-looks-rules.c */
void keep_looks_reader_read_rules (KeepLooksReader *self);
