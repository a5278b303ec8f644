/* Headers, summaries, chunks and records as rows, and back. A checksum shows that a row is as it
 * was written, not who wrote it, so the readers still check what they read. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "base/keep-wording.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-chunk-codec-private.h"
#include "storage/keep-pack-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-row-private.h"

#define MOST_NAME_CHARACTERS 64
#define MOST_COUNT (G_GUINT64_CONSTANT (1) << 56)
/* What a chunk's row takes in a page, besides its tiles. */
#define ROW_OVERHEAD 32

enum
{
  HEADER_JSON = KEEP_COMMON_COLUMNS,
  HEADER_METADATA,
  SUMMARY_DATA = KEEP_COMMON_COLUMNS,
  CHUNK_EDITS = KEEP_COMMON_COLUMNS + 2,
  CHUNK_TILES,
  CHUNK_LAYER,
  RECORD_KIND = KEEP_COMMON_COLUMNS,
  RECORD_ROSTER = KEEP_COMMON_COLUMNS + 5,
  RECORD_JSON,
};

static KeepValue
integer_value (gint64 integer)
{
  return (KeepValue){ KEEP_VALUE_INTEGER, integer };
}

static KeepValue
text_value (const char *text)
{
  return text != NULL ? (KeepValue){ KEEP_VALUE_TEXT, 0, text, strlen (text) } : (KeepValue){ 0 };
}

static KeepValue
blob_value (GBytes *bytes)
{
  return (KeepValue){ KEEP_VALUE_BLOB, 0, g_bytes_get_data (bytes, NULL),
                      g_bytes_get_size (bytes) };
}

/* @text may be NULL. */
static guint64
hash_text (const char *text, guint64 sum)
{
  return XXH3_64bits_withSeed (text, text != NULL ? strlen (text) : 0, sum);
}

static guint64
sum_number (double number, guint64 sum)
{
  g_autofree char *text = keep_text_dup_number (number);

  return hash_text (text, sum);
}

/* A hash of everything in a profile that decides which cells a record of the legend's kinds lies
 * in. */
guint64
keep_profile_hash_placement (KeepProfile *profile, const KeepLegend *legend)
{
  guint64 sum = sum_number (profile->tile_size, 0);

  if (profile->tile_height != profile->tile_size)
    sum = sum_number (profile->tile_height, sum);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    sum = hash_text (keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, profile), sum);
  for (guint i = KEEP_N_OWN_KINDS; i < legend->kinds->len; i++)
    {
      KeepKind kind;

      if (!keep_profile_find_kind (profile, legend->kinds->pdata[i], &kind))
        continue;
      for (KeepRole role = KEEP_ROLE_X; role <= KEEP_ROLE_POSITION; role++)
        sum = hash_text (keep_profile_get_pointer (profile, kind, role), sum);
      sum = sum_number (keep_profile_get_units_per_tile (profile, kind), sum);
    }
  return sum;
}

static void
pack_name (GByteArray *out, const char *name)
{
  keep_pack_number (out, strlen (name));
  g_byte_array_append (out, (const guint8 *) name, strlen (name));
}

/* NULL unless the bytes are valid text. */
static char *
dup_name (const char *data, gsize length)
{
  return data != NULL && length > 0 && g_utf8_validate_len (data, length, NULL)
             ? g_strndup (data, length)
             : NULL;
}

static char *
unpack_name (KeepUnpacker *in)
{
  gsize length = keep_unpack_number (in, G_MAXINT32);
  char *name = dup_name ((const char *) keep_unpack_bytes (in, length), length);

  in->has_failed |= name == NULL;
  return name;
}

static void
pack_legend (GByteArray *out, const KeepHeaderMetadata *metadata)
{
  const KeepLegend *legend = metadata->legend;

  keep_pack_number (out, legend->layers->len - 1);
  for (guint slot = 1; slot < legend->layers->len; slot++)
    pack_name (out, keep_layer_get_id (keep_legend_get_layer (legend, slot)));
  keep_pack_number (out, legend->kinds->len - KEEP_N_OWN_KINDS);
  for (KeepKind kind = KEEP_N_OWN_KINDS; kind < legend->kinds->len; kind++)
    {
      pack_name (out, legend->kinds->pdata[kind]);
      keep_pack_number (out, metadata->n_records[kind]);
    }
}

static void
unpack_legend (KeepUnpacker *in, KeepLegend *legend, KeepHeaderMetadata *metadata)
{
  for (guint left = keep_unpack_number (in, KEEP_MAX_SLOTS - 1); left > 0; left--)
    {
      g_autofree char *id = unpack_name (in);

      if (id != NULL)
        g_array_append_vals (legend->layers, &(KeepLayer){ keep_layer_from_id (id) }, 1);
    }
  for (guint left = keep_unpack_number (in, KEEP_MAX_KINDS - KEEP_N_OWN_KINDS); left > 0; left--)
    {
      g_ptr_array_add (legend->kinds, unpack_name (in));
      metadata->n_records[legend->kinds->len - 1] = keep_unpack_number (in, G_MAXINT32);
    }
}

KeepRow *
keep_row_new_header (gint64 rev, const char *header, const KeepHeaderMetadata *metadata)
{
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GBytes) packed = NULL;

  keep_pack_number (out, metadata->layout);
  keep_pack_checksum (out, metadata->contents);
  keep_pack_checksum (out, metadata->placement);
  keep_pack_checksum (out, metadata->lineage);
  keep_pack_number (out, metadata->last_serial);
  keep_pack_number (out, metadata->n_edits);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    keep_pack_number (out, metadata->n_records[kind]);
  pack_legend (out, metadata);
  packed = g_byte_array_free_to_bytes (out);
  return keep_row_new (KEEP_ROW_HEADER, KEEP_HEADER_NUMBER, rev,
                       (KeepValue[]){ text_value (header), blob_value (packed) });
}

/* @self may be NULL. A later layout may add metadata after ours. */
char *
keep_row_dup_header (const KeepRow *self, KeepHeaderMetadata *metadata)
{
  g_autoptr (KeepLegend) legend = keep_legend_new ();
  KeepUnpacker in;
  KeepJson header;

  *metadata = (KeepHeaderMetadata){ 0 };

  if (self == NULL || self->type != KEEP_ROW_HEADER || self->rev < 0 ||
      self->rev > (gint64) MOST_COUNT)
    return NULL;
  in = (KeepUnpacker){ (const guint8 *) self->columns[HEADER_METADATA].data,
                       self->columns[HEADER_METADATA].length };
  metadata->layout = keep_unpack_number (&in, G_MAXINT32);
  metadata->contents = keep_unpack_checksum (&in);
  metadata->placement = keep_unpack_checksum (&in);
  metadata->lineage = keep_unpack_checksum (&in);
  metadata->last_serial = keep_unpack_number (&in, MOST_COUNT);
  metadata->n_edits = keep_unpack_number (&in, MOST_COUNT);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    metadata->n_records[kind] = keep_unpack_number (&in, G_MAXINT32);
  if (metadata->layout > 1)
    unpack_legend (&in, legend, metadata);
  if (in.has_failed ||
      !keep_json_parse (self->columns[HEADER_JSON].data, (gssize) self->columns[HEADER_JSON].length,
                        &header, NULL) ||
      !keep_require_room (header, NULL))
    return NULL;
  metadata->legend = g_steal_pointer (&legend);
  return g_strndup (self->columns[HEADER_JSON].data, self->columns[HEADER_JSON].length);
}

KeepRow *
keep_row_new_summary (gint64 rev, gint64 number, KeepSummary *summary)
{
  g_autoptr (GBytes) packed = keep_summary_pack (summary);

  return keep_row_new (KEEP_ROW_SUMMARY, number, rev, (KeepValue[]){ blob_value (packed) });
}

static gboolean
belongs_in (gint64 summary, const KeepRowReference *reference)
{
  if (summary > 0)
    return keep_chunk_number_get_district (reference->number) == summary &&
           keep_chunk_key_to_number (keep_chunk_key_from_number (reference->number, 0),
                                     keep_chunk_number_get_slot (reference->number)) ==
               reference->number &&
           keep_rect_require_valid (reference->bounds, NULL);
  if (summary < 0)
    return reference->number > 0 &&
           keep_handle_get_kind (reference->number) ==
               keep_record_group_number_get_kind (summary) &&
           keep_handle_get_kind (reference->number) < KEEP_MAX_KINDS;
  return reference->number > 0 ||
         (reference->number < 0 &&
          keep_record_group_number_get_kind (reference->number) < KEEP_MAX_KINDS);
}

KeepSummary *
keep_row_dup_summary (const KeepRow *self)
{
  g_autoptr (GArray) summary =
      keep_summary_unpack (self->columns[SUMMARY_DATA].data, self->columns[SUMMARY_DATA].length);

  for (guint i = 0; summary != NULL && i < summary->len; i++)
    if (!belongs_in (self->number, keep_summary_get (summary, i)))
      return NULL;
  return g_steal_pointer (&summary);
}

/* @reference gets the chunk's entry for its district's summary. @packed is what
 * keep_revision_encode() gives. */
KeepRow *
keep_row_new_chunk (
    gint64 rev, gint64 number, const KeepChunk *chunk, GBytes *packed, KeepRowReference *reference)
{
  g_autoptr (KeepChunk) sketch = keep_chunk_new_sketch (chunk);
  const KeepChunkSummary *summary = &chunk->summary;
  KeepRow *self =
      keep_row_new (KEEP_ROW_CHUNK, number, rev,
                    (KeepValue[]){ integer_value (summary->key.x), integer_value (summary->key.y),
                                   integer_value (summary->n_edits), blob_value (packed),
                                   text_value (summary->key.layer != KEEP_MAIN_LAYER
                                                   ? keep_layer_get_id (summary->key.layer)
                                                   : NULL) });

  *reference =
      (KeepRowReference){ self->number, self->checksum, keep_chunk_summary_get_bounds (summary),
                          summary->n_edits, g_byte_array_free_to_bytes (keep_chunk_pack (sketch)) };
  return self;
}

KeepLayer
keep_row_get_layer (const KeepRow *self)
{
  g_autofree char *id =
      dup_name (self->columns[CHUNK_LAYER].data, self->columns[CHUNK_LAYER].length);

  return id != NULL ? keep_layer_from_id (id) : KEEP_MAIN_LAYER;
}

KeepChunk *
keep_row_dup_chunk (const KeepRow *self)
{
  g_autoptr (GBytes) runs = keep_decompress (
      self->columns[CHUNK_TILES].data, self->columns[CHUNK_TILES].length, KEEP_MAX_PACKED_CHUNK);
  KeepLayer layer = keep_row_get_layer (self);

  if (runs == NULL || keep_chunk_number_get_slot (self->number) >= KEEP_MAX_SLOTS ||
      (layer == KEEP_MAIN_LAYER) != (keep_chunk_number_get_slot (self->number) == 0))
    return NULL;
  return keep_chunk_unpack (keep_chunk_key_from_number (self->number, layer), runs);
}

/* A chunk that packs more than an edit into a byte is stored twice. That is cheap, and keeps one
 * lost page from taking a whole town with it. */
gboolean
keep_row_needs_spare (const KeepRow *self)
{
  return self->type == KEEP_ROW_CHUNK &&
         self->columns[CHUNK_EDITS].integer >
             (gint64) self->columns[CHUNK_TILES].length + ROW_OVERHEAD;
}

static char *
dup_field (const KeepRecord *record, KeepProfile *profile, KeepRole role)
{
  return keep_json_dup_text (keep_profile_find_field (profile, keep_record_get_kind (record),
                                                      keep_record_get_json (record), role));
}

/* What a record group calls a record, so that it can be named once it is lost. */
char *
keep_record_dup_group_name (const KeepRecord *record, KeepProfile *profile)
{
  g_autofree char *name = dup_field (record, profile, KEEP_ROLE_ID);

  if (name == NULL)
    name = keep_part_dup_type (&(KeepPart){
        keep_record_get_json (record), .kind = keep_record_get_kind (record), .profile = profile });
  return keep_text_dup_printable (name != NULL ? name : "", MOST_NAME_CHARACTERS);
}

/* @reference gets the record's entry for its group's summary. The caller has set its number and
 * its bounds. */
KeepRow *
keep_row_new_record (gint64 rev,
                     const KeepRecord *record,
                     KeepProfile *profile,
                     gint64 group,
                     KeepRowReference *reference)
{
  KeepJson json = keep_record_get_json (record);
  g_autofree char *id = dup_field (record, profile, KEEP_ROLE_ID);
  g_autofree char *owner = dup_field (record, profile, KEEP_ROLE_OWNER);
  char *name = keep_record_dup_group_name (record, profile);
  KeepSqlType place = keep_rect_is_empty (reference->bounds) ? KEEP_VALUE_NULL : KEEP_VALUE_INTEGER;
  KeepRow *self = keep_row_new (KEEP_ROW_RECORD, reference->number, rev,
                                (KeepValue[]){ text_value (keep_profile_get_kind_name (
                                                   profile, keep_record_get_kind (record))),
                                               text_value (id),
                                               text_value (owner),
                                               { place, reference->bounds.x },
                                               { place, reference->bounds.y },
                                               integer_value (group),
                                               { KEEP_VALUE_TEXT, 0, json.text, json.length } });

  reference->checksum = self->checksum;
  reference->count = 1;
  reference->note = g_bytes_new_take (name, strlen (name));
  return self;
}

char *
keep_row_dup_kind_name (const KeepRow *self)
{
  return dup_name (self->columns[RECORD_KIND].data, self->columns[RECORD_KIND].length);
}

KeepRecord *
keep_row_dup_record (const KeepRow *self)
{
  const KeepValue *text = &self->columns[RECORD_JSON];
  KeepJson json;

  if (self->number <= 0 || keep_handle_get_kind (self->number) >= KEEP_MAX_KINDS ||
      text->length > KEEP_MAX_RECORD_SIZE ||
      !keep_json_parse (text->data, (gssize) text->length, &json, NULL))
    return NULL;
  return keep_record_new_take (self->number, g_strndup (json.text, json.length));
}

/* The number of the summary that should list a chunk or a record. */
gint64
keep_row_get_parent (const KeepRow *self)
{
  return self->type == KEEP_ROW_CHUNK ? keep_chunk_number_get_district (self->number)
                                      : self->columns[RECORD_ROSTER].integer;
}

static char *
describe_chunk (const KeepRowReference *self, const char *rect, const KeepLegend *legend)
{
  KeepLayer layer = legend != NULL
                        ? keep_legend_get_layer (legend, keep_chunk_number_get_slot (self->number))
                        : KEEP_MAIN_LAYER;
  KeepChunkKey key = keep_chunk_key_from_number (self->number, layer);
  g_autofree char *chunk =
      g_strdup_printf (ngettext ("Chunk %s, with %lu edit within %s",
                                 "Chunk %s, with %lu edits within %s", self->count),
                       keep_word_cell (key.x, key.y).text, (gulong) self->count, rect);

  /* Translators: The first %s describes a chunk. */
  return layer != KEEP_MAIN_LAYER
             ? g_strdup_printf (_ ("%s, in the layer “%s”"), chunk, keep_layer_get_id (layer))
             : g_steal_pointer (&chunk);
}

static const char *
get_noun (KeepKind kind, const KeepLegend *legend)
{
  if (kind < KEEP_N_OWN_KINDS)
    return keep_kind_get_noun (kind);
  return legend != NULL && kind < legend->kinds->len ? legend->kinds->pdata[kind] : _ ("Record");
}

/* Names the row in a message. @legend may be NULL. */
char *
keep_row_reference_describe (const KeepRowReference *self,
                             KeepRowType type,
                             const KeepLegend *legend)
{
  g_autofree char *rect = g_strdup (keep_word_rect (self->bounds).text);
  const char *noun = get_noun (keep_handle_get_kind (self->number), legend);
  g_autofree char *name = NULL;

  if (type == KEEP_ROW_CHUNK)
    return describe_chunk (self, rect, legend);
  if (type != KEEP_ROW_RECORD)
    return keep_rect_is_empty (self->bounds)
               ? g_strdup (_ ("A summary of the room"))
               : g_strdup_printf (_ ("A summary of what lies within %s"), rect);
  name = g_bytes_get_size (self->note) > 0
             ? g_utf8_make_valid (g_bytes_get_data (self->note, NULL),
                                  (gssize) g_bytes_get_size (self->note))
             : g_strdup ("");
  if (keep_rect_is_empty (self->bounds))
    return g_strdup_printf (_ ("%s “%s”"), noun, name);
  return g_strdup_printf (_ ("%s “%s”, at %s"), noun, name,
                          keep_word_cell (self->bounds.x, self->bounds.y).text);
}
