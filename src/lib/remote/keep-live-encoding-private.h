/* How the parts of a held snapshot cross the socket. They are packed as in a database, and sent as
 * one string in base64, since a list of JSON numbers would take ten times as long to write and
 * read. Layers and tiles that are texts go as texts, because their numbers hold only within a
 * process.
 *
 * After unpacking, ask the unpacker whether it has failed. */

#pragma once

#include "model/keep-snapshot.h"
#include "storage/keep-pack-private.h"

char *keep_live_encode (const GByteArray *packed);
GBytes *keep_live_decode (KeepJson text);

void keep_live_pack_key (GByteArray *out, KeepChunkKey key);
KeepChunkKey keep_live_unpack_key (KeepUnpacker *in);
void keep_live_pack_summary (GByteArray *out, const KeepChunkSummary *summary);
void keep_live_unpack_summary (KeepUnpacker *in, gpointer item);
void keep_live_pack_spot (GByteArray *out, const KeepSpot *spot);
void keep_live_unpack_spot (KeepUnpacker *in, gpointer item);
void keep_live_pack_chunk (GByteArray *out, const KeepChunk *chunk);
KeepChunk *keep_live_unpack_chunk (KeepUnpacker *in, KeepChunkKey key);
void keep_live_pack_record (GByteArray *out, const KeepRecord *record);
KeepRecord *keep_live_unpack_record (KeepUnpacker *in, GBytes *owner);

char *keep_live_dup_placement (KeepProfile *profile);
gboolean keep_live_has_placement (KeepProfile *profile, const char *placement);
void keep_live_describe_snapshot (GString *out, KeepSnapshot *snapshot, gint64 number);
